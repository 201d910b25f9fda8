<?php

declare(strict_types=1);

namespace Mappy\Mcp;

use Mappy\Mcp\Actions\Directory;
use Mappy\Mcp\Generated\ErrorCode;

/** What a read with `all_accounts` covers. Directory lists the accounts, and Tenancy must allow each. */
final class AllAccounts
{
    /** @var array<int, Account> by id; a user's own comes first */
    public array $accounts = [];

    /** @var array<int, int> by location id, the first of those accounts that has it */
    public array $userIds = [];

    public function __construct(Tenancy $tenancy, Call $call)
    {
        if (!app()->bound(Directory::class)) {
            throw LaterFields::refusal($call, 'all_accounts');
        }
        $principal = $call->principal;
        $managed = app(Directory::class)->userIds($principal) ?? throw new ContractError(
            ErrorCode::INVALID_ARGUMENTS,
            [],
            $call->say('スーパーバイザーは user_id で対象を指定してください。', 'A supervisor must name the account in user_id.'),
        );
        $accounts = $principal->isAdmin() ? [] : [$principal->id => $principal];
        foreach (collect($managed)->map(fn (int|string $id): int => (int) $id)->sort() as $id) {
            $accounts[$id] ??= $tenancy->mayActFor($principal, $id) ? $tenancy->find(Account::USER, $id) : null;
        }
        $this->accounts = array_filter($accounts);
        foreach ($this->accounts as $id => $account) {
            $this->userIds += array_fill_keys($tenancy->locationIds($account), $id);
        }
    }
}
