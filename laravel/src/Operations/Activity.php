<?php

declare(strict_types=1);

namespace Mappy\Mcp\Operations;

use Illuminate\Database\Eloquent\Builder;
use Mappy\Mcp\Account;
use Mappy\Mcp\Call;
use Mappy\Mcp\Days;
use Mappy\Mcp\Generated\Inputs\ActivityList;
use Mappy\Mcp\Generated\Tools\ActivityTools;
use Mappy\Mcp\Page;
use Mappy\Mcp\Tenancy;

/** activity.list reads only the package's own tables, so the package serves it. */
final class Activity implements ActivityTools
{
    public function __construct(private Tenancy $tenancy)
    {
    }

    public function activityList(ActivityList $input, Call $call): Page
    {
        $inReach = fn (object $locations): object => $locations
            ->whereIntegerInRaw('location_id', $call->locationIds());

        $operations = Operation::query()
            ->whereBetween('created_at', (new Days($input->since, $input->until))->instants())
            ->where(function (Builder $visible) use ($input, $call, $inReach): void {
                $visible->whereHas('locations', $inReach);
                if ($input->location_id === null) {
                    $visible->orWhere(fn (Builder $own): Builder => $this->withoutStores($own, $call->account));
                }
            });
        if ($input->tool !== null) {
            $operations->whereRaw("replace(tool, '.', '_') = ?", [strtr($input->tool, '.', '_')]);
        }
        $users = (clone $operations)->distinct()->pluck('user_id')
            ->filter(fn (int $id): bool => $this->sharesTenant($call->account, $id));
        $operations->whereIntegerInRaw('user_id', $users->all())->withProgress()->with(['locations' => $inReach]);

        return Page::fetch($operations, ['created_at' => 'desc', 'id' => 'desc'], $input->cursor, $input->limit)
            ->map(fn (Operation $operation): array => [
                'operation_id' => $operation->id,
                'at' => $operation->created_at,
                'location_ids' => $operation->locations->pluck('location_id')->sort()->values(),
                'outcome' => $operation->status(),
                'batch_id' => $operation->target_count > 0 ? $operation->id : null,
            ] + $operation->only('actor', 'client_id', 'user_id', 'tool', 'summary'));
    }

    /** Reaching a store is not enough to see a write to it, because a store can pass to another tenant. */
    private function sharesTenant(Account $viewer, int $userId): bool
    {
        if ((!$viewer->isAdmin() && $viewer->id === $userId) || $this->tenancy->mayActFor($viewer, $userId)) {
            return true;
        }
        $user = $viewer->isAdmin() ? null : $this->tenancy->find(Account::USER, $userId);

        return $user !== null && $this->tenancy->mayActFor($user, $viewer->id);
    }

    /** Writes such as saving a template: a user sees those to their account, an admin those that they made. */
    private function withoutStores(Builder $operations, Account $account): Builder
    {
        return $operations->doesntHave('locations')
            ->where($account->isAdmin() ? ['principal' => $account->subject()] : ['user_id' => $account->id]);
    }
}
