<?php

declare(strict_types=1);

namespace Mappy\Mcp\Validation;

use Closure;

/** Several spans of opening hours for one date. Like the rules of Hours, these pass over what is malformed. */
final class Spans
{
    /**
     * For an object: the spans of its list do not overlap, nor do those of the next day if its dates differ.
     *
     * @param list<string> $dates
     */
    public static function ofObject(array $dates, string $list, string $open, string $close): Closure
    {
        $rule = self::ofList('day', $list, $open, $close);

        return function (string $attribute, array $object, Closure $fail) use ($dates, $list, $rule): void {
            $given = array_filter(array_intersect_key($object, array_flip($dates)), 'is_string');
            // Any two days in a row show whether a night runs into the next morning.
            $days = array_slice(['2000-01-01', '2000-01-02'], 0, count(array_unique($given)));
            $onDay = fn (string $day): array => ['day' => $day, $list => $object[$list] ?? null];
            $rule($attribute, array_map($onDay, $days), $fail);
        };
    }

    /** For a list of days, each with one span of its own or a list of them: no two cover the same minute. */
    public static function ofList(string $day, string $list, string $open, string $close): Closure
    {
        $rule = Hours::disjoint($day, $open, $close, []);

        return function (string $attribute, array $items, Closure $fail) use ($day, $list, $rule): void {
            $rows = $items;
            foreach ($items as $item) {
                foreach (array_filter((array) data_get($item, $list), 'is_array') as $span) {
                    $rows[] = [$day => data_get($item, $day)] + $span;
                }
            }
            $rule($attribute, $rows, $fail);
        };
    }
}
