<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Inputs\MediaDelete;
use Mappy\Mcp\Generated\Inputs\MediaList;
use Mappy\Mcp\Generated\Inputs\MediaUpload;
use Mappy\Mcp\Page;
use Mappy\Mcp\Preview;

/** Answers NOT_IMPLEMENTED for each method of MediaTools that the class leaves out. */
trait PendingMediaTools
{
    public function mediaDeletePreview(MediaDelete $input, Call $call): Preview
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function mediaDelete(MediaDelete $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function mediaList(MediaList $input, Call $call): Page
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function mediaUploadPreview(MediaUpload $input, Call $call): Preview
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function mediaUpload(MediaUpload $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }
}
