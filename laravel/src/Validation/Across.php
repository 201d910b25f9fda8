<?php

declare(strict_types=1);

namespace Mappy\Mcp\Validation;

use Closure;

/**
 * The catalog's rules across the fields of one object. Fields are dotted paths, and `false` counts as not given.
 * They run before the fields' own rules, so they take nothing for granted about a value's type.
 */
final class Across
{
    /** @param list<string> $fields */
    public static function atMostOne(array $fields): Closure
    {
        return self::count($fields, [0, 1], 'takes at most one of');
    }

    /** @param list<string> $fields */
    public static function exactlyOne(array $fields): Closure
    {
        return self::count($fields, [1], 'takes exactly one of');
    }

    /** @param list<string> $fields */
    public static function atLeastOne(array $fields): Closure
    {
        return self::count($fields, range(1, count($fields)), 'takes at least one of');
    }

    public static function ordered(string $first, string $second): Closure
    {
        return Check::rule(function (array $object) use ($first, $second): ?string {
            [$low, $high] = [self::comparable(data_get($object, $first)), self::comparable(data_get($object, $second))];

            return $low !== null && $high !== null && $low > $high ? "has $first after $second" : null;
        });
    }

    /**
     * @param array{field: string, in?: list<string>, matches?: string} $when
     * @param list<string> $fields
     */
    public static function requiresWhen(array $when, array $fields): Closure
    {
        return self::when($when, self::count($fields, [count($fields)], "with this {$when['field']} needs"));
    }

    /**
     * @param array{field: string, in?: list<string>, matches?: string} $when
     * @param list<string> $fields
     */
    public static function forbidsWhen(array $when, array $fields): Closure
    {
        return self::when($when, self::count($fields, [0], "with this {$when['field']} does not take"));
    }

    /**
     * @param list<string> $fields
     * @param list<int> $allowed how many of them may be given
     */
    private static function count(array $fields, array $allowed, string $fault): Closure
    {
        return Check::rule(function (array $object) use ($fields, $allowed, $fault): ?string {
            $given = array_filter($fields, fn (string $field): bool => self::isGiven(data_get($object, $field)));

            return in_array(count($given), $allowed, true) ? null : "$fault " . implode(', ', $fields);
        });
    }

    /** @param array{field: string, in?: list<string>, matches?: string} $when */
    private static function when(array $when, Closure $rule): Closure
    {
        return function (string $attribute, array $object, Closure $fail) use ($when, $rule): void {
            $value = data_get($object, $when['field']);
            $texts = collect(is_array($value) ? $value : [$value])->filter(fn (mixed $item): bool => is_string($item));
            $holds = match (true) {
                isset($when['in']) => $texts->intersect($when['in'])->isNotEmpty(),
                isset($when['matches'])
                    => $texts->contains(fn (string $text): bool => Check::found($when['matches'], $text)),
                default => self::isGiven($value),
            };
            if ($holds) {
                $rule($attribute, $object, $fail);
            }
        };
    }

    private static function isGiven(mixed $value): bool
    {
        return $value !== null && $value !== false;
    }

    /** Numbers as they are; dates and times as seconds, whatever their offsets. */
    private static function comparable(mixed $value): int|float|null
    {
        if (is_numeric($value)) {
            return $value + 0;
        }
        $seconds = is_string($value) ? strtotime($value) : false;

        return $seconds === false ? null : $seconds;
    }
}
