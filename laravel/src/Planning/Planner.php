<?php

declare(strict_types=1);

namespace Mappy\Mcp\Planning;

use Mappy\Mcp\Generated\ActionName;
use Mappy\Mcp\Generated\Reason;
use Mappy\Mcp\Operations\ItemFailed;

/** Turns intents into items, with one read for each action. A preview, a write and a job all plan through it. */
final class Planner
{
    /** @var array<int, EarlierItem> */
    private array $earlier;

    /** @var list<Item> */
    private array $items = [];

    /**
     * @param list<Intent> $intents whose locations are in reach
     * @return list<Item> in the same order, less those whose location has gone
     */
    public static function plan(array $intents): array
    {
        $planner = new self($intents);
        foreach (collect($planner->items)->groupBy('intent.action') as $action => $items) {
            $planner->read($action, $items->all());
        }

        return $planner->items;
    }

    /** @param list<Intent> $intents */
    private function __construct(array $intents)
    {
        $this->earlier = EarlierItem::of($intents);
        $locations = Bindings::locations(array_column($intents, 'locationId'));
        foreach ($intents as $intent) {
            $intent->objectId ??= $this->earlier($intent->creatorId)?->objectId;
            if (isset($locations[$intent->locationId])) {
                $this->items[] = new Item($intent, $locations[$intent->locationId]);
            }
        }
    }

    /**
     * Each row is dropped once its items are planned, so that thousands of listings need little memory.
     *
     * @param list<Item> $items
     */
    private function read(string $action, array $items): void
    {
        [$kind, $waiting, $ids] = [Bindings::kind($action), [], []];
        foreach ($items as $item) {
            $waiting[$kind->slotOf($item->intent)][] = $item;
            $ids[] = $item->intent->readId();
        }
        foreach (Bindings::action($action)->read(array_values(array_unique(array_filter($ids)))) as $row) {
            $slot = $kind->slotOfRow($action, $row);
            foreach ($waiting[$slot] ?? [] as $item) {
                $this->evaluate($item, $row);
            }
            unset($waiting[$slot]);
        }
        foreach (array_merge(...array_values($waiting)) as $item) {
            $this->evaluate($item, $this->earlier($item->intent->creatorId)?->post);
        }
    }

    /** @param array<string, mixed>|null $row */
    private function evaluate(Item $item, ?array $row): void
    {
        $kind = Bindings::kind($item->intent->action);
        $item->present = count($this->items) === 1 ? $row : null;
        $item->subject = $row === null || $item->intent->creates() ? null : $kind->subject($row);
        try {
            // A photo is always sent, since the same link may hold a new picture.
            $isChange = fn (array $it): bool => $it['before'] !== $it['after'] || $item->intent->creates();
            $item->changes = array_values(array_filter($this->changes($item, $row), $isChange))
                ?: throw ItemFailed::because(Reason::UNCHANGED);
            $item->unsent = $this->unsent($item->intent);
        } catch (ItemFailed $skip) {
            [$item->skipped, $item->warning] = [$skip->errorCode, null];
        }
    }

    /**
     * @param array<string, mixed>|null $row
     * @return list<array{field: string, before: mixed, after: mixed}>
     */
    private function changes(Item $item, ?array $row): array
    {
        $intent = $item->intent;
        [$kind, $undone] = [Bindings::kind($intent->action), $this->earlier($intent->undoesId)];
        $obstacle = $this->obstacle($intent);
        if ($obstacle !== null) {
            throw ItemFailed::because($obstacle);
        }
        // An undo whose post was edited in the queue has no changes to reverse any more, only that post.
        if ($undone !== null && isset($intent->request()['reverses'])) {
            return Reversal::changes($item, $kind, $row, $undone->isPending && !$undone->isEdited);
        }

        return $row !== null || $intent->creates()
            ? $kind->changes($item, $row)
            : throw ItemFailed::because(Reason::NOT_FOUND);
    }

    private function obstacle(Intent $intent): ?string
    {
        $ofCreator = $this->earlier($intent->creatorId)?->obstacle;
        // A post that never came to be is as good as deleted, but cannot be edited.
        $isMissing = $ofCreator === Reason::UNCHANGED && $intent->action === ActionName::POST_UPDATE;

        return $intent->skipped
            ?? $this->earlier($intent->undoesId)?->obstacle
            ?? ($isMissing ? Reason::NOT_FOUND : $ofCreator);
    }

    private function unsent(Intent $intent): ?EarlierItem
    {
        [$undone, $creator] = [$this->earlier($intent->undoesId), $this->earlier($intent->creatorId)];
        $target = match (true) {
            $undone?->isPending === true => $undone,
            $intent->action === ActionName::POST_DELETE, $creator?->isEditable === true => $creator,
            default => null,
        };

        return $target?->isUnsent ? $target : null;
    }

    private function earlier(?int $id): ?EarlierItem
    {
        return $this->earlier[$id ?? 0] ?? null;
    }
}
