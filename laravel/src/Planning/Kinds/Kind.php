<?php

declare(strict_types=1);

namespace Mappy\Mcp\Planning\Kinds;

use Mappy\Mcp\Operations\ItemFailed;
use Mappy\Mcp\Planning\Intent;
use Mappy\Mcp\Planning\Item;

/** The rules of one kind of object. Its values have one form each, so that `===` compares them. */
abstract class Kind
{
    /**
     * What the item's intent would change.
     *
     * @param array<string, mixed>|null $row null only where the intent creates
     * @return list<array{field: string, before: mixed, after: mixed}>
     * @throws ItemFailed to skip it
     */
    abstract public function changes(Item $item, ?array $row): array;

    /**
     * The present value of a field that an earlier item changed.
     *
     * @param array{field: string, before: mixed, after: mixed} $made
     * @param array<string, mixed>|null $row null only where the intent creates
     */
    abstract public function valueSince(array $made, Intent $intent, ?array $row): mixed;

    /**
     * @param array<string, mixed> $row
     * @return array<string, mixed>|null
     */
    public function subject(array $row): ?array
    {
        return null;
    }

    /**
     * An undo's change, as it can be made today.
     *
     * @param array{field: string, before: mixed, after: mixed} $change
     * @return array{field: string, before: mixed, after: mixed}
     * @throws ItemFailed if it cannot
     */
    public function restoring(array $change): array
    {
        return $change;
    }

    /**
     * The value that the action gets.
     *
     * @param list<array{field: string, before: mixed, after: mixed}> $changes
     * @param array<string, mixed>|null $row
     */
    public function toSend(array $changes, ?array $row): mixed
    {
        return $changes[0]['after'];
    }

    /** Equal for an intent and the row that it is about. An object that has moved to another location matches none. */
    public function slotOf(Intent $intent): string
    {
        return "$intent->locationId {$intent->readId()}";
    }

    /** @param array<string, mixed> $row */
    public function slotOfRow(string $action, array $row): string
    {
        return "{$row['location_id']} {$row['id']}";
    }
}
