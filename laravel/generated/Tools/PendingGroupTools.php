<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Inputs\GroupCompare;
use Mappy\Mcp\Generated\Inputs\GroupList;
use Mappy\Mcp\Page;

/** Answers NOT_IMPLEMENTED for each method of GroupTools that the class leaves out. */
trait PendingGroupTools
{
    public function groupCompare(GroupCompare $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function groupList(GroupList $input, Call $call): Page
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }
}
