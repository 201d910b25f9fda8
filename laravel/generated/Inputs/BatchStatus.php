<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Mappy\Mcp\Generated\Tools\BatchTools;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Check;

/**
 * 自分が始めた一括処理の状況を返します。
 * Gets the progress of your batch.
 */
final class BatchStatus extends ToolInput
{
    public const TOOL = 'batch.status';
    public const SCOPES = [];
    public const DOMAIN = BatchTools::class;
    public const METHOD = 'batchStatus';
    public const ABOUT_PRINCIPAL = true;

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
            'input.batch_id' => ['bail', 'string', Check::matches('^[0-9A-Za-z_-]{1,64}$')],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
