<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Check;
use Mappy\Mcp\Validation\Text;
use Mappy\Mcp\Validation\Unfilled;

/**
 * バッチの失敗・未送信分だけをやり直します。
 * Runs a batch's failed and unsent items again, as a new batch.
 */
final class BatchRetry extends ToolInput
{
    public const TOOL = 'batch.retry';
    public const SCOPES = [];
    public const METHOD = 'batchRetry';
    public const ABOUT_PRINCIPAL = true;

    public const ACTIONS = ['reply.put', 'reply.delete', 'post.create', 'post.update', 'post.delete', 'media.add', 'media.delete', 'listing.update'];

    /** バッチ ID / Batch id */
    public string $batch_id;

    /** 既定は自分 / Default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->batch_id = $values['batch_id'];
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['batch_id', 'user_id'], ['batch_id']),
            ],
            'input.batch_id' => ['bail', 'string', Unfilled::only([]), Check::matches('^[0-9A-Za-z_-]{1,64}$'), Text::lines()],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
