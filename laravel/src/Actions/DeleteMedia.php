<?php

declare(strict_types=1);

namespace Mappy\Mcp\Actions;

/**
 * Deletes a photo or video.
 *
 * read() takes media ids, and gives rows of media.list with `location_id`.
 */
interface DeleteMedia extends Action
{
}
