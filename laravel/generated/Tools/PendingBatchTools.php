<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Inputs\BatchStatus;

/** Answers NOT_IMPLEMENTED for each method of BatchTools that the class leaves out. */
trait PendingBatchTools
{
    public function batchStatus(BatchStatus $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }
}
