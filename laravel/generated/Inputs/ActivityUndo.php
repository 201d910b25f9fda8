<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Across;
use Mappy\Mcp\Validation\Check;
use Mappy\Mcp\Validation\Text;
use Mappy\Mcp\Validation\Unfilled;

/**
 * 30 日以内の書き込みを元に戻し、未送信分は取り消します。
 * Reverses a write of the last 30 days and cancels what is unsent.
 */
final class ActivityUndo extends ToolInput
{
    public const TOOL = 'activity.undo';
    public const SCOPES = [];
    public const METHOD = 'activityUndo';
    public const ABOUT_PRINCIPAL = true;

    public const ACTIONS = ['reply.put', 'reply.delete', 'post.create', 'post.update', 'post.delete', 'media.add', 'media.delete', 'listing.update'];

    /** 書き込みの ID / A write's id */
    public ?string $operation_id;

    /** バッチ ID / Batch id */
    public ?string $batch_id;

    /** 既定は自分 / Default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->operation_id = isset($values['operation_id']) ? $values['operation_id'] : null;
        $this->batch_id = isset($values['batch_id']) ? $values['batch_id'] : null;
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['operation_id', 'batch_id', 'user_id'], []),
                Across::exactlyOne(['operation_id', 'batch_id']),
            ],
            'input.operation_id' => ['bail', 'string', Unfilled::only([]), Check::matches('^[0-9A-HJKMNP-TV-Z]{26}$'), Text::lines()],
            'input.batch_id' => ['bail', 'string', Unfilled::only([]), Check::matches('^[0-9A-Za-z_-]{1,64}$'), Text::lines()],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
