<?php

declare(strict_types=1);

namespace Mappy\Mcp\Writes;

use Mappy\Mcp\Generated\Reason;
use Mappy\Mcp\Json;
use Mappy\Mcp\Operations\ActionJob;
use Mappy\Mcp\Operations\ItemFailed;
use Mappy\Mcp\Planning\Item;

/** Rows of `mcp_batch_items`. Each has the same columns, so that one statement can insert many. */
final class ItemRow
{
    private const BLANK = [
        'action' => null, 'user_id' => null, 'object_id' => null, 'creator_id' => null, 'undoes_id' => null,
        'state' => '', 'effect' => null, 'doubt' => null, 'job' => null, 'finished_at' => null, 'error_code' => null,
        'message' => null,
    ];

    /** @return array<string, mixed> */
    public static function queued(Item $item, string $operationId): array
    {
        $intent = $item->intent;

        return [
            'operation_id' => $operationId,
            'location_id' => $intent->locationId,
            'payload' => $intent->request,
            'action' => $intent->action,
            'user_id' => $intent->userId,
            'object_id' => $intent->objectId,
            'creator_id' => $intent->creatorId,
            'undoes_id' => $intent->undoesId,
            'state' => $item->state(),
            'effect' => $item->changes === [] ? null : Json::encode($item->changes),
            'doubt' => $intent->doubt === null ? null : Json::encode($intent->doubt),
            'job' => ActionJob::class,
        ] + self::BLANK;
    }

    /** @return array<string, mixed> */
    public static function done(Item $item, string $operationId): array
    {
        return ['finished_at' => self::now()] + self::queued($item, $operationId);
    }

    /** @return array<string, mixed> */
    public static function failed(Item $item, string $operationId, string $reason): array
    {
        return self::failure($reason) + self::queued($item, $operationId);
    }

    /**
     * For an approved item that is no longer planned, of which only its key is known.
     *
     * @param array{key: string, location_id: int} $approved
     * @return array<string, mixed>
     */
    public static function lost(array $approved, string $operationId): array
    {
        [$kind, $id] = explode(':', $approved['key']) + [1 => 0];

        return [
            'operation_id' => $operationId,
            'location_id' => $approved['location_id'],
            'payload' => Json::encode(["{$kind}_id" => (int) $id]),
        ] + self::failure(Reason::PREVIEW_STALE) + self::BLANK;
    }

    /** @return array<string, string> */
    public static function failure(string $reason): array
    {
        return ['finished_at' => self::now(), 'error_code' => $reason, 'message' => ItemFailed::words($reason)];
    }

    private static function now(): string
    {
        return now()->toDateTimeString();
    }
}
