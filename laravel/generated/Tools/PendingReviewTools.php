<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Inputs\ReviewGet;
use Mappy\Mcp\Generated\Inputs\ReviewList;
use Mappy\Mcp\Generated\Inputs\ReviewReply;
use Mappy\Mcp\Generated\Inputs\ReviewReplyDelete;
use Mappy\Mcp\Generated\Inputs\ReviewReplyMany;
use Mappy\Mcp\Generated\Inputs\ReviewSummary;
use Mappy\Mcp\Generated\Inputs\ReviewTemplateCreate;
use Mappy\Mcp\Generated\Inputs\ReviewTemplateList;
use Mappy\Mcp\Page;
use Mappy\Mcp\Preview;

/** Answers NOT_IMPLEMENTED for each method of ReviewTools that the class leaves out. */
trait PendingReviewTools
{
    public function reviewList(ReviewList $input, Call $call): Page
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function reviewReplyPreview(ReviewReply $input, Call $call): Preview
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function reviewReply(ReviewReply $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function reviewTemplateCreatePreview(ReviewTemplateCreate $input, Call $call): Preview
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function reviewTemplateCreate(ReviewTemplateCreate $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function reviewTemplateList(ReviewTemplateList $input, Call $call): Page
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function reviewGet(ReviewGet $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function reviewReplyDeletePreview(ReviewReplyDelete $input, Call $call): Preview
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function reviewReplyDelete(ReviewReplyDelete $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function reviewReplyManyPreview(ReviewReplyMany $input, Call $call): Preview
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function reviewReplyMany(ReviewReplyMany $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function reviewSummary(ReviewSummary $input, Call $call): array
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }
}
