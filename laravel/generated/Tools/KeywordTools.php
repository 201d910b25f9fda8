<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\KeywordList;
use Mappy\Mcp\Page;

/** Bind an implementation in the container. PendingKeywordTools fills in what it does not serve yet. */
interface KeywordTools
{
    /**
     * keyword.list, phase 3: 計測キーワードや検索語句を返します。 / Lists tracked keywords or customers' search terms.
     *
     * The page's rows become `keywords`, and with() adds any other field of:
     * array{
     *     keywords: list<array{
     *         keyword: string,
     *         location_id: int,
     *         location_title: string,
     *         latest_rank: int|null,
     *         impressions: int|null,
     *         below_threshold: int|null,
     *     }>,
     * }
     */
    public function keywordList(KeywordList $input, Call $call): Page;
}
