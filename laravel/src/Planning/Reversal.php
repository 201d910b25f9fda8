<?php

declare(strict_types=1);

namespace Mappy\Mcp\Planning;

use Illuminate\Support\Arr;
use Mappy\Mcp\Generated\ActionName;
use Mappy\Mcp\Generated\Reason;
use Mappy\Mcp\Operations\ItemFailed;
use Mappy\Mcp\Planning\Kinds\Attributes;
use Mappy\Mcp\Planning\Kinds\Kind;
use Mappy\Mcp\Planning\Kinds\PostContent;
use Mappy\Mcp\Planning\Kinds\SpecialHours;

/** Undoes an item's changes, field by field and date by date, where the value is still what the item put there. */
final class Reversal
{
    /** @param array{field: string, before: mixed, after: mixed} $change any one of the item's */
    public static function action(array $change): string
    {
        $wasAbsent = $change['before'] === null;

        return match ($change['field']) {
            'reply' => $wasAbsent ? ActionName::REPLY_DELETE : ActionName::REPLY_PUT,
            'media' => $wasAbsent ? ActionName::MEDIA_DELETE : ActionName::MEDIA_ADD,
            'post' => match (true) {
                $wasAbsent => ActionName::POST_DELETE,
                $change['after'] === null => ActionName::POST_CREATE,
                default => ActionName::POST_UPDATE,
            },
            default => ActionName::LISTING_UPDATE,
        };
    }

    /**
     * @param array<string, mixed>|null $row
     * @param bool $isPending the item has not been applied yet, and is taken as if it had
     * @return list<array{field: string, before: mixed, after: mixed}>
     */
    public static function changes(Item $item, Kind $kind, ?array $row, bool $isPending): array
    {
        if (!$isPending && $row === null && !$item->intent->creates()) {
            throw ItemFailed::because(Reason::CHANGED_SINCE);
        }
        $changes = [];
        foreach ($item->intent->request()['reverses'] as $made) {
            if ($made['before'] === $made['after']) {
                // A photo was replaced from the same link, which now holds the new picture.
                throw ItemFailed::because(Reason::NOT_REVERSIBLE);
            }
            $now = $isPending ? $made['after'] : $kind->valueSince($made, $item->intent, $row);
            $change = self::reverse($item, $made, $now);
            if ($change !== null) {
                $changes[] = $kind->restoring($change);
            }
        }

        return $changes ?: throw ItemFailed::because(Reason::CHANGED_SINCE);
    }

    /**
     * @param array{field: string, before: mixed, after: mixed} $made
     * @return array{field: string, before: mixed, after: mixed}|null null if all of it has changed since
     */
    private static function reverse(Item $item, array $made, mixed $now): ?array
    {
        $isEdit = $item->intent->action === ActionName::POST_UPDATE;
        $split = fn (mixed $value): array => match ($made['field']) {
            'special_hours' => SpecialHours::byDate($value),
            'attributes' => Attributes::byId($value),
            default => $isEdit ? $value : [$value],
        };
        [$old, $put, $present] = array_map($split, [$made['before'], $made['after'], $now]);

        $differ = fn (array $one, array $other): array => array_filter(
            array_keys($one + $other),
            fn (int|string $part): bool => ($one[$part] ?? null) !== ($other[$part] ?? null),
        );
        $touched = $differ($old, $put);
        $intact = array_diff($touched, $differ($present, $put));
        $item->warning = $intact === $touched ? $item->warning : Reason::CHANGED_SINCE;
        $dates = fn (array $days): array => SpecialHours::rows(Arr::collapse(Arr::only($days, $intact)));

        return $intact === [] ? null : ['field' => $made['field']] + match (true) {
            $made['field'] === 'special_hours' => ['before' => $dates($present), 'after' => $dates($old)],
            $made['field'] === 'attributes' => [
                'before' => array_values(Arr::only($present, $intact)),
                'after' => array_values(Arr::only($old, $intact)),
            ],
            $isEdit => [
                'before' => $now,
                'after' => PostContent::of(Arr::only($old, $intact) + Arr::except($now, $intact)),
            ],
            default => ['before' => $now, 'after' => $made['before']],
        };
    }
}
