<?php

declare(strict_types=1);

namespace Mappy\Mcp;

/**
 * For a class of tools whose queries use fields that a later phase added. The package refuses a read with any other
 * such field, because a filter that is ignored gives a wrong answer that looks right.
 */
interface TakesLaterFields
{
    /** @return array<string, list<string>> by tool, such as `['review.list' => ['q', 'reply_state']]` */
    public function laterFields(): array;
}
