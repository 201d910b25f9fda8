<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs\LocationUpdateMany;

use Mappy\Mcp\Input;

final class ItemsFields extends Input
{
    /** 店舗 ID / Store id */
    public int $location_id;

    /** changes と同じ / As changes */
    public ItemsFields\ChangesFields $changes;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->location_id = (int) $values['location_id'];
        $this->changes = new ItemsFields\ChangesFields($values['changes']);
    }
}
