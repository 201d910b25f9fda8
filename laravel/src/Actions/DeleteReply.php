<?php

declare(strict_types=1);

namespace Mappy\Mcp\Actions;

/**
 * Deletes the reply to a review.
 *
 * read() takes review ids, and gives rows of review.list.
 */
interface DeleteReply extends Action
{
}
