<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs\PostUpdate\ChangesFields;

use Carbon\CarbonImmutable;
use Mappy\Mcp\Input;

final class EventFields extends Input
{
    /** タイトル / Title */
    public string $title;

    /** 開始日時。日付だけならその日の始め / Start; a bare date is its 00:00 */
    public CarbonImmutable $start_time;

    /** 終了日時（含む）。日付だけならその日の終わり / End; a bare date is its 23:59 */
    public CarbonImmutable $end_time;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->title = $values['title'];
        $this->start_time = self::instant($values['start_time']);
        $this->end_time = self::instant($values['end_time']);
    }
}
