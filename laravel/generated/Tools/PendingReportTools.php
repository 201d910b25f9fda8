<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Inputs\ReportCreate;
use Mappy\Mcp\Generated\Inputs\ReportGet;
use Mappy\Mcp\Generated\Inputs\ReportList;
use Mappy\Mcp\Page;
use Mappy\Mcp\Preview;

/** Answers NOT_IMPLEMENTED for each method of ReportTools that the class leaves out. */
trait PendingReportTools
{
    public function reportCreatePreview(ReportCreate $input, Call $call): Preview
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function reportCreate(ReportCreate $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function reportGet(ReportGet $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function reportList(ReportList $input, Call $call): Page
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }
}
