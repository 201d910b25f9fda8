<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs\PostUpdate;

use Mappy\Mcp\Input;

final class ReplaceFields extends Input
{
    /** 探す文字列（完全一致） / Exact text */
    public string $find;

    /** 新しい文字列。空なら削除 / May be empty */
    public string $with;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->find = $values['find'];
        $this->with = $values['with'];
    }
}
