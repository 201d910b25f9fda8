<?php

declare(strict_types=1);

namespace Mappy\Mcp\Planning;

use DateTimeInterface;
use Mappy\Mcp\Actions\Change;
use Mappy\Mcp\Actions\Location;
use Mappy\Mcp\Preview;

/** An intent set against its object's present value: one line of a preview. */
final class Item
{
    /** @var list<array{field: string, before: mixed, after: mixed}> */
    public array $changes = [];

    /** @var array<string, mixed>|null what a person recognises the object by */
    public ?array $subject = null;

    /** A reason's code. Nothing is sent for a skipped item. */
    public ?string $skipped = null;

    /** A reason's code. */
    public ?string $warning = null;

    /** @var array<string, mixed>|null as read() gave it. Kept only in a plan of one item */
    public ?array $present = null;

    /** The unsent item that this one cancels or edits, in place of going to Google itself. */
    public ?EarlierItem $unsent = null;

    public function __construct(public Intent $intent, public Location $location)
    {
    }

    /** A post's or a photo's subject is left out, since it changes by itself when the object is sent. */
    public function state(): string
    {
        $review = isset($this->subject['review_id']) ? $this->subject : null;
        $place = [$this->location->id, $this->location->name];

        return Preview::state([$this->intent->action, $place, $this->changes, $this->skipped, $review]);
    }

    /** @param list<array{field: string, before: mixed, after: mixed}> $changes its own, or an earlier try's */
    public function change(array $changes, ?string $batchId, ?DateTimeInterface $since = null): Change
    {
        $value = Bindings::kind($this->intent->action)->toSend($changes, $this->present);

        return new Change($this->location, $this->present, $value, $batchId, $since);
    }

    /** @return array<string, mixed> */
    public function answer(): array
    {
        return [
            'key' => $this->intent->key,
            'action' => $this->intent->action,
            'location_id' => $this->location->id,
            'state' => $this->state(),
            'changes' => $this->changes,
        ] + array_filter(['subject' => $this->subject, 'skipped' => $this->skipped]);
    }
}
