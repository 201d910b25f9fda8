<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Illuminate\Validation\Rule;
use Mappy\Mcp\Generated\Tools\ReportTools;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Across;
use Mappy\Mcp\Validation\Check;

/**
 * レポートの作成を始めます。
 * Starts a report; report_get has the result.
 */
final class ReportCreate extends ToolInput
{
    public const TOOL = 'report.create';
    public const SCOPES = ['mappy:report:write'];
    public const DOMAIN = ReportTools::class;
    public const METHOD = 'reportCreate';

    /** 店舗 ID / Store id */
    public ?int $location_id;

    /** 店舗グループ ID / Group id */
    public ?int $group_id;

    /**
     * レポートの種類 / Kind
     *
     * @var 'monthly'|'yearly'
     */
    public string $template;

    /** 期間（両端を含む） / Period */
    public ReportCreate\PeriodFields $period;

    /** AI のアドバイスを含めます / Add advice */
    public bool $include_ai_advice;

    /**
     * ファイル形式 / File format
     *
     * @var 'html'|'pdf'
     */
    public string $output_format;

    /** 既定は自分 / Default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->location_id = isset($values['location_id']) ? (int) $values['location_id'] : null;
        $this->group_id = isset($values['group_id']) ? (int) $values['group_id'] : null;
        $this->template = $values['template'];
        $this->period = new ReportCreate\PeriodFields($values['period']);
        $this->include_ai_advice = (bool) $values['include_ai_advice'];
        $this->output_format = $values['output_format'];
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['location_id', 'group_id', 'template', 'period', 'include_ai_advice', 'output_format', 'user_id'], ['template', 'period', 'include_ai_advice', 'output_format']),
                Across::atMostOne(['location_id', 'group_id']),
                Across::ordered('period.since', 'period.until'),
            ],
            'input.location_id' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.group_id' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.template' => ['bail', 'string', Rule::in(['monthly', 'yearly'])],
            'input.period' => [
                'bail',
                Check::object(['since', 'until'], ['since', 'until']),
            ],
            'input.period.since' => ['bail', 'string', 'date_format:Y-m-d'],
            'input.period.until' => ['bail', 'string', 'date_format:Y-m-d'],
            'input.include_ai_advice' => ['bail', 'boolean'],
            'input.output_format' => ['bail', 'string', Rule::in(['html', 'pdf'])],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
