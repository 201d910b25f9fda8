<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Mappy\Mcp\Generated\Tools\PostTools;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Check;

/**
 * 投稿を 1 件削除します。
 * Deletes one post.
 */
final class PostDelete extends ToolInput
{
    public const TOOL = 'post.delete';
    public const SCOPES = ['mappy:posts:write'];
    public const DOMAIN = PostTools::class;
    public const METHOD = 'postDelete';

    public const ACTIONS = ['post.delete'];

    /** 投稿 ID / Post */
    public int $post_id;

    /** 既定は自分 / Default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->post_id = (int) $values['post_id'];
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['post_id', 'user_id'], ['post_id']),
            ],
            'input.post_id' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
