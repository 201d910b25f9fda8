<?php

declare(strict_types=1);

namespace Mappy\Mcp;

use Carbon\CarbonImmutable;
use DateTimeInterface;
use Illuminate\Http\JsonResponse;

/** All JSON that the package writes. PHP's escapes would double the size of Japanese text. */
final class Json
{
    private const FLAGS = JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_LINE_TERMINATORS | JSON_UNESCAPED_SLASHES
        | JSON_INVALID_UTF8_SUBSTITUTE;

    /** @param array<string, mixed> $body */
    public static function response(array $body, int $status = 200): JsonResponse
    {
        return new JsonResponse($body, $status, [], self::FLAGS);
    }

    public static function encode(mixed $value): string
    {
        return json_encode($value, self::FLAGS | JSON_THROW_ON_ERROR);
    }

    /** A time in the one form that the contract gives it. One without an offset is in the application's zone. */
    public static function time(DateTimeInterface|string|null $time): ?string
    {
        return $time === null ? null : CarbonImmutable::parse($time)->tz(config('mappy-mcp.time_zone'))->toAtomString();
    }
}
