<?php

declare(strict_types=1);

namespace Mappy\Mcp\Validation;

use Closure;
use DateTimeImmutable;

/** Rules on one value that Laravel lacks, or that differ between its versions. */
final class Check
{
    public const ULID = '^[0-9A-HJKMNP-TV-Z]{26}$';

    private const INSTANT = '/^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d{1,9})?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$/D';

    /**
     * A Laravel rule from a function that returns what is wrong with a value, or null.
     *
     * @param Closure(mixed): ?string $fault
     */
    public static function rule(Closure $fault): Closure
    {
        return function (string $attribute, mixed $value, Closure $fail) use ($fault): void {
            $message = $fault($value);
            if ($message !== null) {
                $fail("$attribute $message.");
            }
        };
    }

    /**
     * An unknown field is refused: dropping a filter that this version does not know would widen a read.
     *
     * @param list<string> $fields
     * @param list<string> $required
     */
    public static function object(array $fields, array $required): Closure
    {
        return self::rule(fn (mixed $value): ?string => match (true) {
            !is_array($value) => 'must be an object',
            array_diff(array_keys($value), $fields) !== [] => 'may hold only ' . implode(', ', $fields),
            array_diff($required, array_keys($value)) !== []
                => 'needs ' . implode(', ', array_diff($required, array_keys($value))),
            default => null,
        });
    }

    public static function list(): Closure
    {
        return self::that(fn (mixed $value): bool => is_array($value) && $value === array_values($value), 'be a list');
    }

    /**
     * For a long list of plain objects, which a rule for each field would make slow.
     *
     * @param array<string, string> $types of the fields that each has
     */
    public static function records(array $types): Closure
    {
        $fits = fn (mixed $item): bool => is_array($item) && array_map('get_debug_type', $item) == $types;
        $must = 'hold objects with ' . implode(', ', array_keys($types));

        return self::that(fn (array $items): bool => collect($items)->every($fits), $must);
    }

    /** For a list, of objects if a key is given. */
    public static function unique(?string $key = null): Closure
    {
        return self::that(function (array $items) use ($key): bool {
            $values = array_map('json_encode', $key === null ? $items : array_column($items, $key));

            return $values === array_unique($values);
        }, 'not repeat ' . ($key ?? 'an item'));
    }

    public static function maxBytes(int $bytes): Closure
    {
        return self::that(fn (string $text): bool => strlen($text) <= $bytes, "be at most $bytes bytes");
    }

    public static function matches(string $pattern): Closure
    {
        return self::that(fn (string $text): bool => self::found($pattern, $text), "match $pattern");
    }

    public static function uri(): Closure
    {
        $pattern = '^[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20\x7f]*$';

        return self::that(fn (string $text): bool => self::found($pattern, $text), 'be a URL');
    }

    public static function instant(): Closure
    {
        return self::that(function (mixed $value): bool {
            // PHP rolls 30 February over into March, so the time must survive being written back.
            return is_string($value) && preg_match(self::INSTANT, $value, $parts) === 1
                && ($time = DateTimeImmutable::createFromFormat('Y-m-d\TH:i:sP', "$parts[1]+00:00")) !== false
                && $time->format('Y-m-d\TH:i:s') === $parts[1];
        }, 'be an RFC 3339 time with an offset');
    }

    /** Whether one of the catalog's regular expressions matches the text. */
    public static function found(string $pattern, string $text): bool
    {
        // A control character as the delimiter spares escaping the pattern.
        return preg_match("\x01$pattern\x01uD", $text) === 1;
    }

    private static function that(Closure $holds, string $must): Closure
    {
        return self::rule(fn (mixed $value): ?string => $holds($value) ? null : "must $must");
    }
}
