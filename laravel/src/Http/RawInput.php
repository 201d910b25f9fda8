<?php

declare(strict_types=1);

namespace Mappy\Mcp\Http;

use Illuminate\Http\Request;
use Illuminate\Support\Arr;

/** A request as it was sent. Laravel's own view has its strings trimmed and the empty ones turned to null. */
final class RawInput
{
    /** @return array<string, mixed> */
    public static function query(Request $request): array
    {
        parse_str((string) $request->server('QUERY_STRING'), $query);

        return $query;
    }

    /** @return array<string, mixed> empty unless the body is a JSON object */
    public static function body(Request $request): array
    {
        $body = json_decode($request->getContent(), true);

        return is_array($body) ? $body : [];
    }

    /** @return array<string, string> */
    public static function path(Request $request): array
    {
        return Arr::only($request->route()->parameters(), $request->route()->parameterNames());
    }
}
