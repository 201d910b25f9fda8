<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Mappy\Mcp\Generated\Tools\ReviewTools;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Check;
use Mappy\Mcp\Validation\Text;
use Mappy\Mcp\Validation\Unfilled;

/**
 * 口コミに返信します。
 * Replies to a review.
 */
final class ReviewReply extends ToolInput
{
    public const TOOL = 'review.reply';
    public const SCOPES = ['mappy:reviews:write'];
    public const DOMAIN = ReviewTools::class;
    public const METHOD = 'reviewReply';

    public const ACTIONS = ['reply.put'];

    /** The fields that take placeholders, and what must hold once filled. */
    public const PLACEHOLDERS = [
        'reply' => [
            'names' => ['location.title', 'location.code', 'location.address', 'location.website', 'review.name'],
            'link' => false,
            'pattern' => null,
            'max_length' => 4000,
            'max_bytes' => 4096,
        ],
    ];

    /** 口コミ ID / Review id */
    public int $review_id;

    /** 返信の本文 / Reply text */
    public string $reply;

    /** 既存の返信を置き換えます / Replace an existing reply */
    public bool $overwrite;

    /** 既定は自分 / Default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->review_id = (int) $values['review_id'];
        $this->reply = $values['reply'];
        $this->overwrite = (bool) $values['overwrite'];
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['review_id', 'reply', 'overwrite', 'user_id'], ['review_id', 'reply', 'overwrite']),
            ],
            'input.review_id' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.reply' => [
                'bail',
                'string',
                'min:1',
                Unfilled::only(['location.title', 'location.code', 'location.address', 'location.website', 'review.name']),
                Unfilled::text(Check::maxBytes(4096)),
                Unfilled::text(Unfilled::maxLength(4000)),
                Text::lines(),
            ],
            'input.overwrite' => ['bail', 'boolean'],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
