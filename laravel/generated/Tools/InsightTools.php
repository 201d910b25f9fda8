<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\InsightSummary;

/** Bind an implementation in the container. PendingInsightTools fills in what it does not serve yet. */
interface InsightTools
{
    /**
     * insight.summary, phase 1: 表示回数や電話などを集計します。 / Totals views, calls and other actions.
     *
     * @return array{
     *     summary: array{
     *         period: array{
     *             since: string,
     *             until: string,
     *         },
     *         metrics: array{
     *             views?: int,
     *             actions_website?: int,
     *             actions_phone?: int,
     *             actions_directions?: int,
     *             search_count?: int,
     *         },
     *         previous_period: array{
     *             since: string,
     *             until: string,
     *         }|null,
     *         previous_period_diff: array{
     *             views?: array{
     *                 value: int,
     *                 percent: float|null,
     *             },
     *             actions_website?: array{
     *                 value: int,
     *                 percent: float|null,
     *             },
     *             actions_phone?: array{
     *                 value: int,
     *                 percent: float|null,
     *             },
     *             actions_directions?: array{
     *                 value: int,
     *                 percent: float|null,
     *             },
     *             search_count?: array{
     *                 value: int,
     *                 percent: float|null,
     *             },
     *         }|null,
     *         compared?: array{
     *             location_count: int,
     *             current: array{
     *                 views?: int,
     *                 actions_website?: int,
     *                 actions_phone?: int,
     *                 actions_directions?: int,
     *                 search_count?: int,
     *             },
     *             previous: array{
     *                 views?: int,
     *                 actions_website?: int,
     *                 actions_phone?: int,
     *                 actions_directions?: int,
     *                 search_count?: int,
     *             },
     *         },
     *     },
     *     series: list<array{
     *         date: string,
     *         views?: int,
     *         actions_website?: int,
     *         actions_phone?: int,
     *         actions_directions?: int,
     *         search_count?: int,
     *     }>,
     *     data_through: string|null,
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
    public function insightSummary(InsightSummary $input, Call $call): array;
}
