<?php

declare(strict_types=1);

namespace Mappy\Mcp\Validation;

use Closure;
use Mappy\Mcp\Generated\Placeholder;

/** Rules on a write's text while it still holds placeholders. Each store's own text is checked once it is filled. */
final class Unfilled
{
    private const PLACEHOLDER = '/\{\{([^{}]*)\}\}/';

    /** @param list<string> $names */
    public static function only(array $names): Closure
    {
        return Check::rule(function (string $text) use ($names): ?string {
            preg_match_all(self::PLACEHOLDER, $text, $found);

            return match (true) {
                array_diff($found[1], $names) === [] => null,
                $names === [] => 'takes no placeholder',
                default => 'takes only the placeholders ' . implode(', ', $names),
            };
        });
    }

    public static function maxLength(int $length): Closure
    {
        return Check::rule(
            fn (string $text): ?string => mb_strlen($text) <= $length ? null : "must be at most $length characters",
        );
    }

    /** Applies a rule to the text with a sample in place of each placeholder. */
    public static function text(Closure $rule): Closure
    {
        return self::sampled($rule, Placeholder::SAMPLES);
    }

    /** The same for a link, which may begin with a placeholder that is a whole link. */
    public static function link(Closure $rule): Closure
    {
        return self::sampled($rule, Placeholder::LINK_SAMPLES);
    }

    /** @param array<string, string> $atStart */
    private static function sampled(Closure $rule, array $atStart): Closure
    {
        return function (string $attribute, string $text, Closure $fail) use ($rule, $atStart): void {
            $sample = fn (array $found): string
                => ($found[0][1] === 0 ? $atStart : Placeholder::SAMPLES)[$found[1][0]] ?? $found[0][0];
            $sampled = preg_replace_callback(self::PLACEHOLDER, $sample, $text, flags: PREG_OFFSET_CAPTURE);
            $rule($attribute, $sampled, $fail);
        };
    }
}
