<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Mappy\Mcp\Generated\Tools\LocationTools;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Across;
use Mappy\Mcp\Validation\Check;
use Mappy\Mcp\Validation\Hours;

/**
 * 期間中の休業や営業時間を設定します。
 * Sets stores' closure or hours for some days; other days stay.
 */
final class LocationHoursSet extends ToolInput
{
    public const TOOL = 'location.hours.set';
    public const SCOPES = ['mappy:location:write'];
    public const DOMAIN = LocationTools::class;
    public const METHOD = 'locationHoursSet';

    /**
     * 対象の店舗 ID / Store ids from location_list
     *
     * @var list<int>
     */
    public array $location_ids;

    /** 開始日（この日を含む） / First day */
    public string $from;

    /** 終了日（この日を含む） / Last day */
    public string $to;

    /** 終日休業 / Closed all day */
    public ?bool $closed;

    /** 各日の営業時間 / Hours on each day */
    public ?LocationHoursSet\HoursFields $hours;

    /** 対象アカウント（省略時は自分） / Account to act for; default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->location_ids = array_map(fn (mixed $item): int => (int) $item, $values['location_ids']);
        $this->from = $values['from'];
        $this->to = $values['to'];
        $this->closed = isset($values['closed']) ? (bool) $values['closed'] : null;
        $this->hours = isset($values['hours']) ? new LocationHoursSet\HoursFields($values['hours']) : null;
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['location_ids', 'from', 'to', 'closed', 'hours', 'user_id'], ['location_ids', 'from', 'to']),
                Across::exactlyOne(['closed', 'hours']),
                Across::ordered('from', 'to'),
            ],
            'input.location_ids' => ['bail', Check::list(), 'min:1', 'max:100', Check::unique()],
            'input.location_ids.*' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.from' => ['bail', 'string', 'date_format:Y-m-d'],
            'input.to' => ['bail', 'string', 'date_format:Y-m-d'],
            'input.closed' => ['bail', 'boolean'],
            'input.hours' => [
                'bail',
                Check::object(['open', 'close'], ['open', 'close']),
                Hours::overnightUntil('open', 'close', '11:59'),
            ],
            'input.hours.open' => ['bail', 'string', Check::matches('^(([01][0-9]|2[0-3]):[0-5][0-9]|24:00)$')],
            'input.hours.close' => ['bail', 'string', Check::matches('^(([01][0-9]|2[0-3]):[0-5][0-9]|24:00)$')],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
