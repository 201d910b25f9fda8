<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\GroupCompare;
use Mappy\Mcp\Generated\Inputs\GroupList;
use Mappy\Mcp\Page;

/** Bind an implementation in the container. PendingGroupTools fills in what it does not serve yet. */
interface GroupTools
{
    /**
     * group.compare, phase 3: グループの順位と実績を比較します。 / Compares groups' ranks and results.
     *
     * @return array{
     *     groups: list<array{
     *         id: int,
     *         name: string,
     *         location_count: int,
     *         avg_rank?: float|null,
     *         views?: int,
     *         views_per_location?: float,
     *         actions?: int,
     *         actions_per_location?: float,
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
    public function groupCompare(GroupCompare $input, Call $call): array;

    /**
     * group.list, phase 3: 店舗グループを返します。 / Lists store groups.
     *
     * The page's rows become `groups`, and with() adds any other field of:
     * array{
     *     groups: list<array{
     *         id: int,
     *         name: string,
     *         location_count: int,
     *     }>,
     * }
     */
    public function groupList(GroupList $input, Call $call): Page;
}
