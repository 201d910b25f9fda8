<?php

declare(strict_types=1);

namespace Mappy\Mcp\Planning\Kinds;

/** A listing's special hours: a row for each span of a date, or one for a date that is closed. */
final class SpecialHours
{
    private const MAX_SHARED_ROWS = 5000;

    /** @var array<string, array<string, mixed>> A chain's locations have the same rows, and share their memory. */
    private static array $shared = [];

    /**
     * @param iterable<array<string, mixed>> $rows
     * @return list<array{date: string, closed: bool, open: ?string, close: ?string}> by date and opening time
     */
    public static function rows(iterable $rows): array
    {
        self::$shared = count(self::$shared) < self::MAX_SHARED_ROWS ? self::$shared : [];
        $sorted = [];
        foreach ($rows as $row) {
            $isClosed = (bool) ($row['closed'] ?? false);
            [$open, $close] = $isClosed ? [null, null] : [self::clock($row['open']), self::clock($row['close'])];
            $key = "{$row['date']} $open $close";
            $sorted[$key] = self::$shared[$key]
                ??= ['date' => $row['date'], 'closed' => $isClosed, 'open' => $open, 'close' => $close];
        }
        ksort($sorted, SORT_STRING);

        return array_values($sorted);
    }

    /**
     * @param iterable<array<string, mixed>> $rows
     * @return array<string, list<array<string, mixed>>>
     */
    public static function byDate(iterable $rows): array
    {
        $days = [];
        foreach (self::rows($rows) as $row) {
            $days[$row['date']][] = $row;
        }

        return $days;
    }

    /** A TIME column has seconds too. */
    public static function clock(string $time): string
    {
        return substr($time, 0, 5);
    }
}
