<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Inputs\QuestionnaireAnswers;
use Mappy\Mcp\Generated\Inputs\QuestionnaireList;
use Mappy\Mcp\Page;

/** Answers NOT_IMPLEMENTED for each method of QuestionnaireTools that the class leaves out. */
trait PendingQuestionnaireTools
{
    public function questionnaireAnswers(QuestionnaireAnswers $input, Call $call): Page
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }

    public function questionnaireList(QuestionnaireList $input, Call $call): Page
    {
        throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }
}
