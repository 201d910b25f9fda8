<?php

declare(strict_types=1);

namespace Mappy\Mcp\Actions;

/**
 * Publishes or schedules a post.
 *
 * read() takes location ids, and gives `location_id` and `create_time` of the newest post in each.
 * The value is shaped as the `post` of post.create.
 */
interface CreatePost extends Action
{
}
