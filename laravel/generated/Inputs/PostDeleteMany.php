<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Mappy\Mcp\Generated\Tools\PostTools;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Across;
use Mappy\Mcp\Validation\Check;
use Mappy\Mcp\Validation\Text;
use Mappy\Mcp\Validation\Unfilled;

/**
 * 投稿をまとめて削除し、未送信分は取り消します。
 * Deletes many posts and cancels a batch's unsent ones.
 */
final class PostDeleteMany extends ToolInput
{
    public const TOOL = 'post.delete_many';
    public const SCOPES = ['mappy:posts:write'];
    public const DOMAIN = PostTools::class;
    public const METHOD = 'postDeleteMany';

    public const ACTIONS = ['post.delete'];

    /** post.create のバッチ。それが作成した投稿だけを削除します / A post_create batch */
    public ?string $batch_id;

    /**
     * 投稿 ID / Posts
     *
     * @var list<int>|null
     */
    public ?array $post_ids;

    /** 既定は自分 / Default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->batch_id = isset($values['batch_id']) ? $values['batch_id'] : null;
        $this->post_ids = isset($values['post_ids']) ? array_map(fn (mixed $item): int => (int) $item, $values['post_ids']) : null;
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['batch_id', 'post_ids', 'user_id'], []),
                Across::exactlyOne(['batch_id', 'post_ids']),
            ],
            'input.batch_id' => ['bail', 'string', Unfilled::only([]), Check::matches('^[0-9A-Za-z_-]{1,64}$'), Text::lines()],
            'input.post_ids' => ['bail', Check::list(), 'min:1', 'max:2000', Check::unique()],
            'input.post_ids.*' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
