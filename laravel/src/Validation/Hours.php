<?php

declare(strict_types=1);

namespace Mappy\Mcp\Validation;

use Closure;

/**
 * The catalog's rules on opening hours. A closing time that is not after its opening is on the next day.
 * They run before the fields' own rules, so they pass over what is not a time or a day.
 */
final class Hours
{
    private const DAY = 24 * 60;

    /** For an object: its span is under 24 hours, and ends by `$latest` if it passes midnight. */
    public static function overnightUntil(string $open, string $close, string $latest): Closure
    {
        return Check::rule(function (array $object) use ($open, $close, $latest): ?string {
            $span = self::span($object, $open, $close);
            $fits = $span === null || ($span[0] < $span[1] && $span[1] - $span[0] < self::DAY
                && $span[1] <= self::DAY + self::minutes($latest));

            return $fits ? null : "must last under 24 hours, and end by $latest on the next day";
        });
    }

    /**
     * For a list: no two of its spans cover the same minute.
     *
     * @param list<string> $week the days in order, or none if they are dates
     */
    public static function disjoint(string $day, string $open, string $close, array $week): Closure
    {
        return Check::rule(function (array $items) use ($day, $open, $close, $week): ?string {
            $spans = [];
            foreach ($items as $item) {
                [$midnight, $span] = [self::midnight(data_get($item, $day), $week), self::span($item, $open, $close)];
                // Each span of a week comes again, so that the last night meets the first morning.
                $repeats = $midnight === null || $span === null ? [] : array_unique([0, count($week) * self::DAY]);
                foreach ($repeats as $later) {
                    $spans[] = [$midnight + $later + $span[0], $midnight + $later + $span[1]];
                }
            }

            return self::overlap($spans) ? 'must not hold hours that overlap' : null;
        });
    }

    /** @param list<array{int, int}> $spans */
    private static function overlap(array $spans): bool
    {
        sort($spans);

        return collect($spans)->skip(1)->contains(fn (array $span, int $at): bool => $span[0] < $spans[$at - 1][1]);
    }

    /** @param list<string> $week */
    private static function midnight(mixed $day, array $week): ?int
    {
        if (!is_string($day)) {
            return null;
        }
        if ($week !== []) {
            return in_array($day, $week, true) ? array_search($day, $week, true) * self::DAY : null;
        }
        $seconds = strtotime("$day UTC");

        return $seconds === false ? null : intdiv($seconds, 60);
    }

    /** @return ?array{int, int} its start and end, in minutes from the start of its day */
    private static function span(mixed $object, string $open, string $close): ?array
    {
        [$start, $end] = [self::minutes(data_get($object, $open)), self::minutes(data_get($object, $close))];

        return $start === null || $end === null ? null : [$start, $end > $start ? $end : $end + self::DAY];
    }

    private static function minutes(mixed $clock): ?int
    {
        $isClock = is_string($clock) && preg_match('/^(\d\d):(\d\d)$/D', $clock, $parts) === 1;

        return $isClock ? (int) $parts[1] * 60 + (int) $parts[2] : null;
    }
}
