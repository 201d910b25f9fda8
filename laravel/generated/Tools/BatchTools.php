<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\BatchStatus;

/** Bind an implementation in the container. PendingBatchTools fills in what it does not serve yet. */
interface BatchTools
{
    /**
     * batch.status, phase 2: 自分が始めた一括処理の状況を返します。 / Gets the progress of your batch.
     *
     * @return array{
     *     batch_id: string,
     *     tool: string,
     *     status: 'queued'|'processing'|'done'|'failed'|'partial',
     *     queued_at: string,
     *     started_at: string|null,
     *     completed_at: string|null,
     *     target_count: int,
     *     success_count: int,
     *     failure_count: int,
     *     failures: list<array{
     *         location_id: int,
     *         location_title: string,
     *         review_id?: int,
     *         post_id?: int,
     *         media_id?: int,
     *         error_code: string,
     *         message: string,
     *     }>,
     *     created: list<array{
     *         location_id: int,
     *         location_title: string,
     *         ids: list<int>,
     *     }>,
     * }
     */
    public function batchStatus(BatchStatus $input, Call $call): array;
}
