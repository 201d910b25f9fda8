<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Inputs\LocationCheck;
use Mappy\Mcp\Generated\Inputs\LocationMetrics;
use Mappy\Mcp\Page;

/** Answers NOT_IMPLEMENTED for each method of ChainTools that the class leaves out. */
trait PendingChainTools
{
    public function locationCheck(LocationCheck $input, Call $call): Page
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function locationMetrics(LocationMetrics $input, Call $call): Page
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }
}
