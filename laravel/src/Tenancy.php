<?php

declare(strict_types=1);

namespace Mappy\Mcp;

use Illuminate\Http\Request;

/**
 * Who may reach what. The package asks this before any tool runs, and refuses every request until it is bound.
 */
interface Tenancy
{
    /** Who is signed in to the application in this browser, if anyone. */
    public function signedIn(Request $request): ?Account;

    /**
     * The account, or null if it was deleted or suspended. Null ends its connections, so let a failure throw.
     *
     * @param Account::USER|Account::ADMIN $kind
     */
    public function find(string $kind, int $id): ?Account;

    /** Whether the principal may act for another user. Acting for oneself is always allowed. */
    public function mayActFor(Account $principal, int $userId): bool;

    /**
     * The stores that a user reaches; for an admin, those of every user they may act for.
     *
     * @return list<int>
     */
    public function locationIds(Account $account): array;

    /**
     * The group's stores, or null if the account may not use the group. The package drops any out of reach.
     *
     * @return list<int>|null
     */
    public function groupLocationIds(Account $account, int $groupId): ?array;

    /** Whether any tenant has this store, which tells FORBIDDEN_LOCATION from NOT_FOUND. */
    public function locationExists(int $locationId): bool;
}
