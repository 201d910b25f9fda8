<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\RankingList;
use Mappy\Mcp\Page;

/** Bind an implementation in the container. PendingRankingTools fills in what it does not serve yet. */
interface RankingTools
{
    /**
     * ranking.list, phase 1: 検索順位を返します（100 店舗まで）。 / Lists search ranks of up to 100 stores.
     *
     * The page's rows become `rankings`, and with() adds any other field of:
     * array{
     *     rankings: list<array{
     *         location_id: int,
     *         location_title: string,
     *         keyword: string,
     *         date: string,
     *         measured_at?: string,
     *         rank: float|null,
     *         search_volume: int|null,
     *     }>,
     *     summary: array{
     *         avg_rank: float|null,
     *         best_rank: int|null,
     *         worst_rank: int|null,
     *         total_records: int,
     *         unranked_records: int,
     *     },
     *     data_through?: string|null,
     *     lagging?: array{
     *         count: int,
     *         locations: list<array{
     *             location_id: int,
     *             location_title: string,
     *             data_through: string|null,
     *         }>,
     *     },
     * }
     */
    public function rankingList(RankingList $input, Call $call): Page;
}
