<?php

declare(strict_types=1);

namespace Mappy\Mcp\Actions;

/**
 * Deletes a post.
 *
 * read() takes post ids, and gives rows of post.list.
 */
interface DeletePost extends Action
{
}
