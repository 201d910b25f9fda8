<?php

declare(strict_types=1);

namespace Mappy\Mcp;

use Normalizer;

/**
 * Compares search text as the catalog promises: width, kana, case, spaces and kinds of dash make no difference.
 * No collation does this, since half-width ﾊﾞ is two characters and バ is one.
 */
final class Search
{
    /** Whether each word of the query is in one of the texts. */
    public static function contains(string $query, ?string ...$texts): bool
    {
        $text = self::fold(implode(' ', $texts));

        return collect(preg_split('/[\s\p{Z}]+/u', $query))
            ->every(fn (string $word): bool => str_contains($text, self::fold($word)));
    }

    public static function equals(string $query, ?string $text): bool
    {
        return $text !== null && self::fold($query) === self::fold($text);
    }

    /** The form in which texts are compared. For a large table, keep it in a column of its own. */
    public static function fold(?string $text): string
    {
        $narrow = (string) Normalizer::normalize($text ?? '', Normalizer::FORM_KC);
        $solid = preg_replace('/[\s\p{Z}\x{200B}-\x{200F}\x{FEFF}\x{FE00}-\x{FE0F}\x{E0100}-\x{E01EF}]/u', '', $narrow);
        // A voicing mark that was typed apart can join its kana once the space before it has gone.
        $joined = (string) Normalizer::normalize($solid, Normalizer::FORM_C);
        $katakana = preg_replace_callback('/[ぁ-ゖゝゞ]/u', fn (array $kana) => mb_chr(mb_ord($kana[0]) + 0x60), $joined);

        return str_replace('〜', '~', preg_replace('/[‐‑‒–—―−ー]/u', '-', mb_strtolower($katakana)));
    }
}
