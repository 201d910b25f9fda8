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
 * 複数の口コミに個別の返信をします。
 * Gives many reviews a reply each.
 */
final class ReviewReplyMany extends ToolInput
{
    public const TOOL = 'review.reply_many';
    public const SCOPES = ['mappy:reviews:write'];
    public const DOMAIN = ReviewTools::class;
    public const METHOD = 'reviewReplyMany';

    public const ACTIONS = ['reply.put'];

    /** The fields that take placeholders, and what must hold once filled. */
    public const PLACEHOLDERS = [
        'replies.*.reply' => [
            'names' => ['location.title', 'location.code', 'location.address', 'location.website', 'review.name'],
            'link' => false,
            'pattern' => null,
            'max_length' => 4000,
            'max_bytes' => 4096,
        ],
    ];

    /**
     * 口コミごとの返信 / Replies
     *
     * @var list<ReviewReplyMany\RepliesFields>
     */
    public array $replies;

    /** 既存の返信を置き換えます。false では返信済みの口コミを除きます / Replace existing replies; else they are skipped */
    public bool $overwrite;

    /** 既定は自分 / Default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->replies = array_map(fn (mixed $item): ReviewReplyMany\RepliesFields => new ReviewReplyMany\RepliesFields($item), $values['replies']);
        $this->overwrite = (bool) $values['overwrite'];
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['replies', 'overwrite', 'user_id'], ['replies', 'overwrite']),
            ],
            'input.replies' => ['bail', Check::list(), 'min:1', 'max:500', Check::unique('review_id')],
            'input.replies.*' => [
                'bail',
                Check::object(['review_id', 'reply'], ['review_id', 'reply']),
            ],
            'input.replies.*.review_id' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.replies.*.reply' => [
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
