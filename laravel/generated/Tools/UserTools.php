<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\UserList;
use Mappy\Mcp\Page;

/** Bind an implementation in the container. PendingUserTools fills in what it does not serve yet. */
interface UserTools
{
    /**
     * user.list, phase 4: 操作できるアカウントを返します。 / Lists the accounts you may act for.
     *
     * The page's rows become `users`, and with() adds any other field of:
     * array{
     *     users: list<array{
     *         id: int,
     *         name: string,
     *         role: 'MAIN_USER'|'MASTER_USER'|'GROUP_USER'|'ADMIN'|'SUPERVISOR',
     *         location_count: int,
     *     }>,
     * }
     */
    public function userList(UserList $input, Call $call): Page;
}
