<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs\LocationUpdateMany\ChangesFields;

use Mappy\Mcp\Input;

final class AttributesFields extends Input
{
    /** 属性 ID / Id */
    public string $id;

    /** 選択肢または URL / A choice or URL */
    public ?string $value;

    /** 未設定に戻します / Unset it */
    public ?bool $remove;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->id = $values['id'];
        $this->value = isset($values['value']) ? $values['value'] : null;
        $this->remove = isset($values['remove']) ? (bool) $values['remove'] : null;
    }
}
