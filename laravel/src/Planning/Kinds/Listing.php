<?php

declare(strict_types=1);

namespace Mappy\Mcp\Planning\Kinds;

use Illuminate\Support\Arr;
use Mappy\Mcp\Generated\Inputs\LocationUpdate;
use Mappy\Mcp\Generated\Reason;
use Mappy\Mcp\Operations\ItemFailed;
use Mappy\Mcp\Planning\Intent;
use Mappy\Mcp\Planning\Item;
use Mappy\Mcp\Planning\Placeholders;

/** A request is `{changes}`, as location.update takes them. */
final class Listing extends Kind
{
    private const FIELDS = ['phone_numbers', 'website_uri', 'description', 'regular_hours'];

    private const WEEK = ['MONDAY', 'TUESDAY', 'WEDNESDAY', 'THURSDAY', 'FRIDAY', 'SATURDAY', 'SUNDAY'];

    public function changes(Item $item, ?array $row): array
    {
        $asked = (new Placeholders($item->location))->fill(LocationUpdate::class, $item->intent->request())['changes'];
        $asked += array_fill_keys($asked['clear'] ?? [], null);
        $changes = [];
        foreach (array_intersect(self::FIELDS, array_keys($asked)) as $field) {
            [$before, $after] = [$this->value($field, $row), $this->value($field, $asked)];
            $changes[] = ['field' => $field, 'before' => $before, 'after' => $after];
        }

        $days = $this->askedDays($asked['special_hours_set'] ?? []);
        if ($days !== [] && $this->value('regular_hours', $asked + $row) === null) {
            throw ItemFailed::because(Reason::NO_REGULAR_HOURS);
        }
        $dates = [...array_column($days, 'date'), ...$asked['special_hours_remove'] ?? []];
        $before = Arr::collapse(Arr::only(SpecialHours::byDate($row['special_hours'] ?? []), $dates));

        return [...$changes, ['field' => 'special_hours', 'before' => $before, 'after' => $days]];
    }

    public function valueSince(array $made, Intent $intent, ?array $row): mixed
    {
        return $this->value($made['field'], $row);
    }

    /** Google has one list of special hours, so the dates that change are merged with the others. */
    public function toSend(array $changes, ?array $row): array
    {
        $fields = array_column($changes, 'after', 'field');
        $hours = array_column($changes, null, 'field')['special_hours'] ?? null;
        if ($hours !== null) {
            $dates = array_column([...$hours['before'], ...$hours['after']], 'date');
            $others = Arr::collapse(Arr::except(SpecialHours::byDate($row['special_hours'] ?? []), $dates));
            $fields['special_hours'] = SpecialHours::rows([...$others, ...$hours['after']]);
        }

        return $fields;
    }

    public function slotOfRow(string $action, array $row): string
    {
        return "{$row['id']} {$row['id']}";
    }

    /** @param array<string, mixed> $listing */
    private function value(string $field, array $listing): mixed
    {
        $value = $listing[$field] ?? null;

        return match ($field) {
            'phone_numbers' => array_values($value ?? []),
            'special_hours' => SpecialHours::rows($value ?? []),
            'regular_hours' => $this->week($value['periods'] ?? []),
            default => $value === '' ? null : $value,
        };
    }

    /**
     * @param list<array<string, string>> $periods
     * @return array{periods: list<array<string, string>>}|null
     */
    private function week(array $periods): ?array
    {
        $sorted = [];
        foreach ($periods as ['day' => $day, 'open' => $open, 'close' => $close]) {
            $sorted[array_search($day, self::WEEK, true) . " $open"]
                = ['day' => $day, 'open' => SpecialHours::clock($open), 'close' => SpecialHours::clock($close)];
        }
        ksort($sorted, SORT_STRING);

        return $sorted === [] ? null : ['periods' => array_values($sorted)];
    }

    /**
     * @param list<array<string, mixed>> $days each closed, with one span, or with `spans`
     * @return list<array<string, mixed>>
     */
    private function askedDays(array $days): array
    {
        $spans = fn (array $day): array => array_map(fn (array $span): array => $span + $day, $day['spans'] ?? [$day]);

        return SpecialHours::rows(array_merge(...array_map($spans, $days)));
    }
}
