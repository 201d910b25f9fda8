<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs\LocationHoursSet;

use Mappy\Mcp\Input;

final class LocationsFields extends Input
{
    /** 全店舗 / Every store */
    public ?bool $all;

    /**
     * いずれかのグループの店舗 / In any of these
     *
     * @var list<int>|null
     */
    public ?array $group_ids;

    /** 住所の先頭か区切りから（東京都、渋谷区） / Such as 東京都 */
    public ?string $address;

    /**
     * 除く店舗 ID / Store ids
     *
     * @var list<int>|null
     */
    public ?array $except;

    /**
     * 対象の管理アカウント / Managed accounts
     *
     * @var list<int>|null
     */
    public ?array $user_ids;

    /** 管理する全アカウント / All managed accounts */
    public ?bool $all_accounts;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->all = isset($values['all']) ? (bool) $values['all'] : null;
        $this->group_ids = isset($values['group_ids']) ? array_map(fn (mixed $item): int => (int) $item, $values['group_ids']) : null;
        $this->address = isset($values['address']) ? $values['address'] : null;
        $this->except = isset($values['except']) ? array_map(fn (mixed $item): int => (int) $item, $values['except']) : null;
        $this->user_ids = isset($values['user_ids']) ? array_map(fn (mixed $item): int => (int) $item, $values['user_ids']) : null;
        $this->all_accounts = isset($values['all_accounts']) ? (bool) $values['all_accounts'] : null;
    }
}
