<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\ActivityList;
use Mappy\Mcp\Page;

/** Bind an implementation in the container. PendingActivityTools fills in what it does not serve yet. */
interface ActivityTools
{
    /**
     * activity.list, phase 4: このサーバー経由の変更を新しい順に返します。 / Lists writes made through this server, newest first.
     *
     * The page's rows become `activities`, and with() adds any other field of:
     * array{
     *     activities: list<array{
     *         operation_id: string,
     *         at: string,
     *         actor: string,
     *         client_id: string,
     *         user_id: int,
     *         tool: string,
     *         summary: string,
     *         location_ids: list<int>,
     *         outcome: 'queued'|'processing'|'done'|'failed'|'partial',
     *         batch_id: string|null,
     *     }>,
     * }
     */
    public function activityList(ActivityList $input, Call $call): Page;
}
