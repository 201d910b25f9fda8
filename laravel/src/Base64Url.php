<?php

declare(strict_types=1);

namespace Mappy\Mcp;

/** Unpadded base64url, as in a JWT. */
final class Base64Url
{
    public static function encode(string $bytes): string
    {
        return rtrim(strtr(base64_encode($bytes), '+/', '-_'), '=');
    }

    /** Empty when the text is not base64url. */
    public static function decode(string $text): string
    {
        return (string) base64_decode(strtr($text, '-_', '+/'), true);
    }
}
