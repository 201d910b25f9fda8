<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs\LocationHoursSet;

use Mappy\Mcp\Input;

final class HoursFields extends Input
{
    /** 開店時刻 / Opens, HH:MM */
    public string $open;

    /** 閉店時刻。26:00 は翌日の 02:00 / Closes */
    public string $close;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->open = $values['open'];
        $this->close = $values['close'];
    }
}
