<?php

declare(strict_types=1);

namespace Mappy\Mcp\Actions;

/**
 * Edits a post in place.
 *
 * read() takes post ids, and gives rows of post.list. The value is the whole post, shaped as in post.create.
 */
interface UpdatePost extends Action
{
}
