<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\QuestionnaireAnswers;
use Mappy\Mcp\Generated\Inputs\QuestionnaireList;
use Mappy\Mcp\Page;

/** Bind an implementation in the container. PendingQuestionnaireTools fills in what it does not serve yet. */
interface QuestionnaireTools
{
    /**
     * questionnaire.answers, phase 3: アンケートの回答を匿名で返します。 / Lists a questionnaire's anonymous answers.
     *
     * The page's rows become `answers`, and with() adds any other field of:
     * array{
     *     answers: list<array{
     *         id: int,
     *         location_id: int,
     *         location_title: string,
     *         answered_at: string,
     *         responses: list<array{
     *             question_id: int,
     *             value: string,
     *         }>,
     *     }>,
     *     total: int,
     * }
     */
    public function questionnaireAnswers(QuestionnaireAnswers $input, Call $call): Page;

    /**
     * questionnaire.list, phase 3: アンケートと設問を返します。 / Lists questionnaires and their questions.
     *
     * The page's rows become `questionnaires`, and with() adds any other field of:
     * array{
     *     questionnaires: list<array{
     *         id: int,
     *         title: string,
     *         status: 'draft'|'open'|'closed',
     *         questions: list<array{
     *             id: int,
     *             text: string,
     *             kind: 'rating'|'choice'|'text',
     *             choices: list<string>,
     *         }>,
     *         answer_count: int,
     *     }>,
     * }
     */
    public function questionnaireList(QuestionnaireList $input, Call $call): Page;
}
