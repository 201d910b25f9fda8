<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Inputs\PostCreate;
use Mappy\Mcp\Generated\Inputs\PostDelete;
use Mappy\Mcp\Generated\Inputs\PostDeleteMany;
use Mappy\Mcp\Generated\Inputs\PostList;
use Mappy\Mcp\Page;
use Mappy\Mcp\Preview;

/** Answers NOT_IMPLEMENTED for each method of PostTools that the class leaves out. */
trait PendingPostTools
{
    public function postCreatePreview(PostCreate $input, Call $call): Preview
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function postCreate(PostCreate $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function postDeletePreview(PostDelete $input, Call $call): Preview
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function postDelete(PostDelete $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function postList(PostList $input, Call $call): Page
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function postDeleteManyPreview(PostDeleteMany $input, Call $call): Preview
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function postDeleteMany(PostDeleteMany $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }
}
