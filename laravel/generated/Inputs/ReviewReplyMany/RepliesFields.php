<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs\ReviewReplyMany;

use Mappy\Mcp\Input;

final class RepliesFields extends Input
{
    /** 口コミ ID / Review id */
    public int $review_id;

    /** 返信の本文 / Reply text */
    public string $reply;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->review_id = (int) $values['review_id'];
        $this->reply = $values['reply'];
    }
}
