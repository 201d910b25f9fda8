<?php

declare(strict_types=1);

namespace Mappy\Mcp\Actions;

/**
 * Adds a photo or video. A cover or profile photo replaces the present one.
 *
 * read() takes location ids, and gives their cover and profile photos, shaped as for DeleteMedia.
 * The value is shaped as a file of media.upload.
 */
interface AddMedia extends Action
{
}
