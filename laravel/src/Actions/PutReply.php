<?php

declare(strict_types=1);

namespace Mappy\Mcp\Actions;

/**
 * Writes or replaces the reply to a review.
 *
 * read() takes review ids, and gives rows of review.list. The value is the reply's text.
 */
interface PutReply extends Action
{
}
