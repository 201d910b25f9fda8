<?php

declare(strict_types=1);

namespace Mappy\Mcp\Writes;

use Mappy\Mcp\Generated\ActionName;
use Mappy\Mcp\Generated\Reason;
use Mappy\Mcp\Json;
use Mappy\Mcp\Operations\ActionJob;
use Mappy\Mcp\Operations\BatchItem;
use Mappy\Mcp\Operations\Operation;
use Mappy\Mcp\Operations\Outbox;
use Mappy\Mcp\Planning\Intent;
use Mappy\Mcp\Planning\Item;
use Mappy\Mcp\Planning\Plan;

/** Stores a plan's items and queues their jobs, with a few statements however many there are. */
final class BatchWrite
{
    /** Bounds on one statement, below MySQL's and SQLite's on parameters and on a packet. */
    private const MAX_ROWS = 2000;
    private const MAX_BYTES = 2_000_000;

    private string $id;

    /** @var list<int> the unsent items of earlier writes that this one cancels */
    private array $cancelled = [];

    /** @var list<Item> those that edit a post while it is still in the queue */
    private array $edits = [];

    public function __construct(private Plan $plan)
    {
        $this->id = $plan->context->call->operationId;
    }

    /** @return array<string, mixed> */
    public function queue(): array
    {
        foreach ($this->chunks($this->rows()) as $rows) {
            BatchItem::query()->insert($rows);
        }
        foreach ($this->chunks($this->editedRows()) as $rows) {
            BatchItem::query()->upsert($rows, ['id'], ['edited', 'state']);
        }
        $this->update($this->cancelled, ItemRow::failure(Reason::CANCELLED) + ['due_at' => null]);
        $retried = array_filter(array_column(array_column($this->plan->items, 'intent'), 'retriesId'));
        $this->update($retried, ['retried_by' => $this->id]);
        Outbox::add($this->id, ActionJob::class);

        return Operation::accepted($this->id);
    }

    /** @return iterable<array<string, mixed>> */
    private function rows(): iterable
    {
        $lost = $this->plan->context->approved ?? [];
        foreach ($this->plan->items as $item) {
            unset($lost[$item->intent->key]);
            yield $this->admit($item);
        }
        foreach ($lost as $approved) {
            yield ItemRow::lost($approved, $this->id);
        }
    }

    /** @return array<string, mixed> */
    private function admit(Item $item): array
    {
        if ($this->plan->isStale($item)) {
            return ItemRow::failed($item, $this->id, Reason::PREVIEW_STALE);
        }
        // An item in doubt gets its job even when it is skipped: the job looks it up, and sends nothing.
        if ($item->intent->doubt !== null || ($item->skipped === null && $item->unsent === null)) {
            return ItemRow::queued($item, $this->id);
        }
        if ($item->unsent === null) {
            return $item->skipped === Reason::UNCHANGED
                ? ItemRow::done($item, $this->id)
                : ItemRow::failed($item, $this->id, $item->skipped);
        }
        if ($item->intent->action === ActionName::POST_UPDATE && $item->unsent->id === $item->intent->creatorId) {
            $this->edits[] = $item;
        } else {
            $this->cancelled[] = $item->unsent->id;
        }

        return ItemRow::done($item, $this->id);
    }

    /** @return iterable<array<string, mixed>> the creating items, each as it will be planned at its turn */
    private function editedRows(): iterable
    {
        foreach ($this->edits as $edit) {
            [$post, $location] = [$edit->changes[0]['after'], $edit->location];
            $creation = new Item(new Intent('', ActionName::POST_CREATE, 0, $location->id, null), $location);
            $creation->changes = [['field' => 'post', 'before' => null, 'after' => $post]];

            yield ['id' => $edit->unsent->id, 'edited' => Json::encode($post), 'state' => $creation->state()]
                // An upsert must be a valid insert too.
                + ['operation_id' => $edit->unsent->operationId, 'location_id' => $location->id, 'payload' => ''];
        }
    }

    /**
     * @param array<int> $ids
     * @param array<string, mixed> $columns
     */
    private function update(array $ids, array $columns): void
    {
        if ($ids !== []) {
            BatchItem::query()->whereIntegerInRaw('id', $ids)->update($columns);
        }
    }

    /**
     * @param iterable<array<string, mixed>> $rows
     * @return iterable<list<array<string, mixed>>>
     */
    private function chunks(iterable $rows): iterable
    {
        [$chunk, $bytes] = [[], 0];
        foreach ($rows as $row) {
            $chunk[] = $row;
            $bytes += strlen(implode('', $row));
            if (count($chunk) === self::MAX_ROWS || $bytes > self::MAX_BYTES) {
                yield $chunk;
                [$chunk, $bytes] = [[], 0];
            }
        }
        yield from array_filter([$chunk]);
    }
}
