<?php

declare(strict_types=1);

namespace Mappy\Mcp\Actions;

use Mappy\Mcp\Account;

/** Lists locations and accounts for the actions. It grants nothing: the package asks Tenancy about each. */
interface Directory
{
    /**
     * In one query.
     *
     * @param list<int> $ids
     * @return iterable<Location>
     */
    public function locations(array $ids): iterable;

    /**
     * The users that `all_accounts` means for the principal, or null for a supervisor, who must name them.
     *
     * @return list<int>|null
     */
    public function userIds(Account $principal): ?array;
}
