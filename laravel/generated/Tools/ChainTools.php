<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\LocationCheck;
use Mappy\Mcp\Generated\Inputs\LocationMetrics;
use Mappy\Mcp\Page;

/** Bind an implementation in the container. PendingChainTools fills in what it does not serve yet. */
interface ChainTools
{
    /**
     * location.check, phase 5: 対応が必要な店舗を返します。 / Finds the stores that need attention.
     *
     * The page's rows become `findings`, and with() adds any other field of:
     * array{
     *     findings: list<array{
     *         location_id: int,
     *         location_title: string,
     *         user_id?: int,
     *         user_name?: string,
     *         check: 'no_phone'|'no_website'|'no_description'|'no_hours'|'no_photo'|'old_posts'|'old_photos'|'stale_figures'|'google_refusing'|'google_edits'|'rejected_posts'|'rejected_replies'|'unanswered_low_reviews',
     *         fact: string|null,
     *     }>,
     *     counts: array{
     *         no_phone?: int,
     *         no_website?: int,
     *         no_description?: int,
     *         no_hours?: int,
     *         no_photo?: int,
     *         old_posts?: int,
     *         old_photos?: int,
     *         stale_figures?: int,
     *         google_refusing?: int,
     *         google_edits?: int,
     *         rejected_posts?: int,
     *         rejected_replies?: int,
     *         unanswered_low_reviews?: int,
     *     },
     *     location_count: int,
     * }
     */
    public function locationCheck(LocationCheck $input, Call $call): Page;

    /**
     * location.metrics, phase 5: インサイト・順位・口コミ数・評価を増減つきの表で返します。 / Tabulates insights, rank, reviews and rating, with change.
     *
     * The page's rows become `rows`, and with() adds any other field of:
     * array{
     *     rows: list<array{
     *         location_id?: int,
     *         location_title?: string,
     *         group_id?: int,
     *         group_name?: string,
     *         month?: string,
     *         user_id?: int,
     *         user_name?: string,
     *         location_count?: int,
     *         views: int|null,
     *         views_percent: float|null,
     *         actions_website: int|null,
     *         actions_website_percent: float|null,
     *         actions_phone: int|null,
     *         actions_phone_percent: float|null,
     *         actions_directions: int|null,
     *         actions_directions_percent: float|null,
     *         search_count: int|null,
     *         search_count_percent: float|null,
     *         rank: float|null,
     *         rank_change: float|null,
     *         dropped_out?: int,
     *         reviews: int,
     *         reviews_change: int|null,
     *         rating: float|null,
     *         rating_change: float|null,
     *     }>,
     *     row_count: int,
     *     period: array{
     *         since: string,
     *         until: string,
     *     }|null,
     *     previous_period: array{
     *         since: string,
     *         until: string,
     *     }|null,
     *     data_through: string|null,
     *     lagging?: array{
     *         count: int,
     *         locations: list<array{
     *             location_id: int,
     *             location_title: string,
     *             data_through: string|null,
     *         }>,
     *     },
     *     lagging_ranks?: array{
     *         count: int,
     *         locations: list<array{
     *             location_id: int,
     *             location_title: string,
     *             data_through: string|null,
     *         }>,
     *     },
     * }
     */
    public function locationMetrics(LocationMetrics $input, Call $call): Page;
}
