<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\AccountGet;

/** Bind an implementation in the container. PendingAccountTools fills in what it does not serve yet. */
interface AccountTools
{
    /**
     * account.get, phase 4: 自分の情報・権限・今日の日付を返します。 / Gets who you are, your scopes and today's date.
     *
     * @return array{
     *     account: array{
     *         kind: 'user'|'admin',
     *         id: int,
     *         name: string,
     *         role: 'MAIN_USER'|'MASTER_USER'|'GROUP_USER'|'ADMIN'|'SUPERVISOR',
     *         location_count: int,
     *         features: list<string>,
     *     },
     * }
     */
    public function accountGet(AccountGet $input, Call $call): array;
}
