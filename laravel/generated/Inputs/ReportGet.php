<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Mappy\Mcp\Generated\Tools\ReportTools;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Check;

/**
 * レポートの状況とリンクを返します。
 * Gets a report's state and one-hour link.
 */
final class ReportGet extends ToolInput
{
    public const TOOL = 'report.get';
    public const SCOPES = ['mappy:report:read'];
    public const DOMAIN = ReportTools::class;
    public const METHOD = 'reportGet';

    /** レポート ID / Report */
    public int $report_id;

    /** 既定は自分 / Default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->report_id = (int) $values['report_id'];
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['report_id', 'user_id'], ['report_id']),
            ],
            'input.report_id' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
