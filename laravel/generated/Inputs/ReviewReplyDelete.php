<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Mappy\Mcp\Generated\Tools\ReviewTools;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Check;

/**
 * 口コミへの返信を削除します。
 * Deletes the reply to a review.
 */
final class ReviewReplyDelete extends ToolInput
{
    public const TOOL = 'review.reply.delete';
    public const SCOPES = ['mappy:reviews:write'];
    public const DOMAIN = ReviewTools::class;
    public const METHOD = 'reviewReplyDelete';

    public const ACTIONS = ['reply.delete'];

    /** 口コミ ID。返信がなければ NOT_FOUND / A review with a reply */
    public int $review_id;

    /** 既定は自分 / Default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->review_id = (int) $values['review_id'];
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['review_id', 'user_id'], ['review_id']),
            ],
            'input.review_id' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
