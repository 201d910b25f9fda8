<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Mappy\Mcp\Generated\Tools\LocationTools;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Across;
use Mappy\Mcp\Validation\Check;
use Mappy\Mcp\Validation\Hours;
use Mappy\Mcp\Validation\Spans;
use Mappy\Mcp\Validation\Text;
use Mappy\Mcp\Validation\Unfilled;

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
    public const ABOUT_PRINCIPAL = true;

    public const ACTIONS = ['listing.update'];

    /** The fields that a later phase added, with that phase. */
    public const LATER_FIELDS = [
        'locations' => 5,
        'spans' => 5,
        'normal' => 5,
    ];

    /** 対象の店舗。複数の条件は絞り込みになります / Stores that meet all of these */
    public ?LocationHoursSet\LocationsFields $locations;

    /**
     * 対象の店舗 ID / Store ids
     *
     * @var list<int>|null
     */
    public ?array $location_ids;

    /** 開始日（この日を含む） / First day */
    public string $from;

    /** 終了日（この日を含む） / Last day */
    public string $to;

    /** 終日休業 / Closed all day */
    public ?bool $closed;

    /** 各日の営業時間 / Hours on each day */
    public ?LocationHoursSet\HoursFields $hours;

    /**
     * 1 日に複数の営業時間帯（昼休みなど） / Several spans a day
     *
     * @var list<LocationHoursSet\SpansFields>|null
     */
    public ?array $spans;

    /** 通常の営業時間に戻します / Back to regular hours */
    public ?bool $normal;

    /** 既定は自分 / Default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->locations = isset($values['locations']) ? new LocationHoursSet\LocationsFields($values['locations']) : null;
        $this->location_ids = isset($values['location_ids']) ? array_map(fn (mixed $item): int => (int) $item, $values['location_ids']) : null;
        $this->from = $values['from'];
        $this->to = $values['to'];
        $this->closed = isset($values['closed']) ? (bool) $values['closed'] : null;
        $this->hours = isset($values['hours']) ? new LocationHoursSet\HoursFields($values['hours']) : null;
        $this->spans = isset($values['spans']) ? array_map(fn (mixed $item): LocationHoursSet\SpansFields => new LocationHoursSet\SpansFields($item), $values['spans']) : null;
        $this->normal = isset($values['normal']) ? (bool) $values['normal'] : null;
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['locations', 'location_ids', 'from', 'to', 'closed', 'hours', 'spans', 'normal', 'user_id'], ['from', 'to']),
                Spans::ofObject(['from', 'to'], 'spans', 'open', 'close'),
                Across::exactlyOne(['locations', 'location_ids']),
                Across::forbidsWhen(['field' => 'user_id'], ['locations.user_ids', 'locations.all_accounts']),
                Across::exactlyOne(['closed', 'hours', 'spans', 'normal']),
                Across::ordered('from', 'to'),
            ],
            'input.locations' => [
                'bail',
                Check::object(['all', 'group_ids', 'address', 'except', 'user_ids', 'all_accounts'], []),
                Across::atLeastOne(['all', 'group_ids', 'address']),
            ],
            'input.locations.all' => ['bail', 'boolean'],
            'input.locations.group_ids' => ['bail', Check::list(), 'min:1', 'max:100'],
            'input.locations.group_ids.*' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.locations.address' => ['bail', 'string', 'max:200', Unfilled::only([]), Text::lines()],
            'input.locations.except' => ['bail', Check::list(), 'max:2000'],
            'input.locations.except.*' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.locations.user_ids' => ['bail', Check::list(), 'min:1', 'max:2000'],
            'input.locations.user_ids.*' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.locations.all_accounts' => ['bail', 'boolean'],
            'input.location_ids' => ['bail', Check::list(), 'min:1', 'max:2000', Check::unique()],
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
            'input.spans' => ['bail', Check::list(), 'min:1', 'max:10'],
            'input.spans.*' => [
                'bail',
                Check::object(['open', 'close'], ['open', 'close']),
                Hours::overnightUntil('open', 'close', '11:59'),
            ],
            'input.spans.*.open' => ['bail', 'string', Check::matches('^(([01][0-9]|2[0-3]):[0-5][0-9]|24:00)$')],
            'input.spans.*.close' => ['bail', 'string', Check::matches('^(([01][0-9]|2[0-3]):[0-5][0-9]|24:00)$')],
            'input.normal' => ['bail', 'boolean'],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
