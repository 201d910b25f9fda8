<?php

declare(strict_types=1);

namespace Variants;

use Illuminate\Http\Request;
use Mappy\Mcp\Account;
use Mappy\Mcp\Tenancy;

/** Lets any example's ids through, so that only validation can refuse. */
final class OpenTenancy implements Tenancy
{
    public function signedIn(Request $request): ?Account
    {
        return null;
    }

    public function find(string $kind, int $id): ?Account
    {
        return new Account($kind, $id, 'anyone');
    }

    public function mayActFor(Account $principal, int $userId): bool
    {
        return true;
    }

    public function locationIds(Account $account): array
    {
        return range(1, 10000);
    }

    public function groupLocationIds(Account $account, int $groupId): ?array
    {
        return [1];
    }

    public function locationExists(int $locationId): bool
    {
        return true;
    }
}
