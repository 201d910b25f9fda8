<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs\ReportCreate;

use Mappy\Mcp\Input;

final class PeriodFields extends Input
{
    /** 開始日（この日を含む） / First day */
    public string $since;

    /** 終了日（この日を含む） / Last day */
    public string $until;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->since = $values['since'];
        $this->until = $values['until'];
    }
}
