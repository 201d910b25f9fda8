<?php

declare(strict_types=1);

namespace Mappy\Mcp;

use Illuminate\Database\Eloquent\ModelNotFoundException;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Reason;
use Mappy\Mcp\Http\Assertion;

/** Who is calling, for whom, and on which stores. All of it is checked before a tool sees it. */
final class Call
{
    /** Who signed in. */
    public Account $principal;

    /** Whom the call is for: `user_id`, or else the principal. An admin only in tools that are about the principal. */
    public Account $account;

    /** Set while a write executes. A batch takes it as its id. */
    public ?string $operationId = null;

    /** Set while a write executes: what it may do. A batch holds its items to it. */
    public ?Preview $preview = null;

    /** @var list<int>|null */
    private ?array $locationIds = null;

    private ?AllAccounts $allAccounts = null;

    /** @param list<string> $languages */
    public function __construct(
        private Tenancy $tenancy,
        public Assertion $assertion,
        public ToolInput $input,
        public array $languages,
    ) {
        $this->principal = Account::named($assertion->subject, $tenancy)
            ?? throw new ContractError(ErrorCode::FORBIDDEN_USER);
        $this->account = $this->target($input->user_id ?? null);
    }

    /**
     * The stores that the call is about: all that the account reaches, or with `all_accounts` the accounts, narrowed
     * by the input's `location_id`, `location_ids`, `group_id` or `group_ids`. Every query must keep to these.
     *
     * @return list<int> in ascending order
     */
    public function locationIds(): array
    {
        $all = $this->allAccounts();

        return $this->locationIds
            ??= $this->narrow($all === null ? $this->tenancy->locationIds($this->account) : array_keys($all->userIds));
    }

    /** Null unless the input has `all_accounts`. */
    public function allAccounts(): ?AllAccounts
    {
        return empty($this->input->all_accounts) ? null : $this->allAccounts ??= new AllAccounts($this->tenancy, $this);
    }

    /** @return array{user_id?: int} to add to a row about this location */
    public function owner(int $locationId): array
    {
        return array_filter(['user_id' => $this->allAccounts()?->userIds[$locationId]]);
    }

    /** Refuses the call if its input names a store or group out of reach. */
    public function checkTargets(): void
    {
        if ($this->named('location') !== [] || $this->named('group') !== []) {
            $this->locationIds();
        }
    }

    /** Words for the user, in the language or languages that the server asked for. */
    public function say(string $japanese, string $english): string
    {
        $texts = array_intersect_key(['ja' => $japanese, 'en' => $english], array_flip($this->languages));

        return implode(' / ', $texts ?: [$japanese]);
    }

    /** @param Reason::* $reason */
    public function explain(string $reason): string
    {
        return $this->say(Reason::MESSAGES[$reason]['ja'], Reason::MESSAGES[$reason]['en']);
    }

    /** Calls a method of the class that the application has bound for the tool's domain. */
    public function invoke(string $method): mixed
    {
        try {
            return app($this->input::DOMAIN)->$method($this->input, $this);
        } catch (ModelNotFoundException) {
            // Laravel would answer a bare 404, which to the server means that the route is missing.
            throw new ContractError(ErrorCode::NOT_FOUND);
        }
    }

    private function target(?int $userId): Account
    {
        $needsUser = !$this->input::ABOUT_PRINCIPAL && empty($this->input->all_accounts);
        if ($userId === null && $this->principal->isAdmin() && $needsUser) {
            throw new ContractError(ErrorCode::USER_REQUIRED);
        }
        if ($userId === null || (!$this->principal->isAdmin() && $userId === $this->principal->id)) {
            return $this->principal;
        }
        $allowed = $this->tenancy->mayActFor($this->principal, $userId);

        return ($allowed ? $this->tenancy->find(Account::USER, $userId) : null)
            ?? throw new ContractError(ErrorCode::FORBIDDEN_USER, ['user_id' => $userId]);
    }

    /**
     * @param list<int> $reach
     * @return list<int>
     */
    private function narrow(array $reach): array
    {
        $stores = $this->named('location');
        foreach (array_diff($stores, $reach) as $id) {
            $code = $this->tenancy->locationExists($id) ? ErrorCode::FORBIDDEN_LOCATION : ErrorCode::NOT_FOUND;
            throw new ContractError($code, ['location_id' => $id, 'user_id' => $this->account->id]);
        }
        $kept = $stores ?: $reach;
        if ($this->named('group') !== []) {
            $kept = array_intersect($kept, array_merge(...array_map([$this, 'members'], $this->named('group'))));
        }
        $kept = array_unique(array_map('intval', $kept));
        sort($kept);

        return $kept;
    }

    /** @return list<int> */
    private function members(int $groupId): array
    {
        $ofAccount = fn (Account $account): ?array => $this->tenancy->groupLocationIds($account, $groupId);
        $found = array_filter(array_map($ofAccount, $this->allAccounts()?->accounts ?? [$this->account]), 'is_array');

        return array_merge(...($found ?: throw new ContractError(ErrorCode::INVALID_GROUP, ['group_id' => $groupId])));
    }

    /** @return list<int> the ids in the input's `{$kind}_id` and `{$kind}_ids` */
    private function named(string $kind): array
    {
        return [...(array) ($this->input->{"{$kind}_id"} ?? []), ...($this->input->{"{$kind}_ids"} ?? [])];
    }
}
