<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Inputs\LocationCompare;
use Mappy\Mcp\Generated\Inputs\LocationGet;
use Mappy\Mcp\Generated\Inputs\LocationHoursSet;
use Mappy\Mcp\Generated\Inputs\LocationList;
use Mappy\Mcp\Generated\Inputs\LocationUpdate;
use Mappy\Mcp\Page;
use Mappy\Mcp\Preview;

/** Answers NOT_IMPLEMENTED for each method of LocationTools that the class leaves out. */
trait PendingLocationTools
{
    public function locationGet(LocationGet $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function locationList(LocationList $input, Call $call): Page
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function locationUpdatePreview(LocationUpdate $input, Call $call): Preview
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function locationUpdate(LocationUpdate $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function locationCompare(LocationCompare $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function locationHoursSetPreview(LocationHoursSet $input, Call $call): Preview
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function locationHoursSet(LocationHoursSet $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }
}
