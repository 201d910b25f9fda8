<?php

declare(strict_types=1);

namespace Mappy\Mcp\Planning;

use Mappy\Mcp\Generated\ActionName;
use Mappy\Mcp\Json;
use Mappy\Mcp\Operations\BatchItem;

/** What was asked for one object, before its present value is known. An item keeps it, to be planned again. */
final class Intent
{
    /** The item that creates its object, which may not have been sent yet. */
    public ?int $creatorId = null;

    /** The item that it reverses. */
    public ?int $undoesId = null;

    /** The failed item that it takes over. */
    public ?int $retriesId = null;

    /** @var array{since: string, changes: list<array<string, mixed>>}|null an earlier try that Google may have got */
    public ?array $doubt = null;

    /** A reason to skip it that is known before its object is read. */
    public ?string $skipped = null;

    /**
     * @param int $userId the account through which the location is reached
     * @param string $request as JSON, which takes a fraction of the memory. Its Kind gives the shape
     */
    public function __construct(
        public string $key,
        public string $action,
        public int $userId,
        public int $locationId,
        public ?int $objectId,
        public string $request = '{}',
    ) {
    }

    public static function of(BatchItem $item): self
    {
        $request = $item->edited === null
            ? $item->getRawOriginal('payload')
            : self::literalPost($item->edited);
        $key = "item:$item->id";
        $intent = new self($key, $item->action, $item->user_id, $item->location_id, $item->object_id, $request);
        [$intent->creatorId, $intent->undoesId, $intent->doubt] = [$item->creator_id, $item->undoes_id, $item->doubt];

        return $intent;
    }

    /**
     * The request for a post whose placeholders have been filled, and must not be again.
     *
     * @param array<string, mixed> $post
     */
    public static function literalPost(array $post): string
    {
        return Json::encode(['post' => $post, 'is_filled' => true]);
    }

    /** @return array<string, mixed> */
    public function request(): array
    {
        return json_decode($this->request, true);
    }

    public function creates(): bool
    {
        return in_array($this->action, [ActionName::POST_CREATE, ActionName::MEDIA_ADD], true);
    }

    /** The id that its action's read() takes. */
    public function readId(): ?int
    {
        return $this->creates() || $this->action === ActionName::LISTING_UPDATE ? $this->locationId : $this->objectId;
    }
}
