<?php

declare(strict_types=1);

namespace Mappy\Mcp\Validation;

use Closure;

/** The characters that no written text may hold. Those that depend on their neighbours are the server's to judge. */
final class Text
{
    private const CONTROLS = '[\x00-\x08\x0B\x0C\x0E-\x1F\x7F-\x9F\x{202A}-\x{202E}\x{2066}-\x{2069}]';

    public static function lines(): Closure
    {
        return self::without(self::CONTROLS, 'must not hold control characters');
    }

    public static function line(): Closure
    {
        return self::without(self::CONTROLS . '|[\t\r\n]', 'must be one line without control characters');
    }

    private static function without(string $pattern, string $fault): Closure
    {
        return Check::rule(fn (string $text): ?string => Check::found($pattern, $text) ? $fault : null);
    }
}
