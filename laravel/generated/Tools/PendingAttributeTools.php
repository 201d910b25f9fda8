<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Inputs\AttributeList;
use Mappy\Mcp\Page;

/** Answers NOT_IMPLEMENTED for each method of AttributeTools that the class leaves out. */
trait PendingAttributeTools
{
    public function attributeList(AttributeList $input, Call $call): Page
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }
}
