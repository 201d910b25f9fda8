<?php

declare(strict_types=1);

namespace Mappy\Mcp;

use Illuminate\Http\JsonResponse;

/** Every JSON answer of the package. PHP's escapes would double the size of Japanese text. */
final class Json
{
    private const FLAGS = JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_LINE_TERMINATORS | JSON_UNESCAPED_SLASHES
        | JSON_INVALID_UTF8_SUBSTITUTE;

    /** @param array<string, mixed> $body */
    public static function response(array $body, int $status = 200): JsonResponse
    {
        return new JsonResponse($body, $status, [], self::FLAGS);
    }
}
