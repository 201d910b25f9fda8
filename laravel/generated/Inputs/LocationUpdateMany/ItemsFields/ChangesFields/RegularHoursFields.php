<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs\LocationUpdateMany\ItemsFields\ChangesFields;

use Mappy\Mcp\Input;

final class RegularHoursFields extends Input
{
    /**
     * 営業時間帯。記載のない曜日は定休日 / Open spans; a day without one is closed
     *
     * @var list<RegularHoursFields\PeriodsFields>
     */
    public array $periods;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->periods = array_map(fn (mixed $item): RegularHoursFields\PeriodsFields => new RegularHoursFields\PeriodsFields($item), $values['periods']);
    }
}
