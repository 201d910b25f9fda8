<?php

declare(strict_types=1);

namespace Mappy\Mcp\Operations;

use Illuminate\Database\Eloquent\Builder;
use Illuminate\Support\Facades\DB;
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
        $operations = Operation::query()
            ->whereBetween('created_at', (new Days($input->since, $input->until))->instants());
        if ($input->tool !== null) {
            $operations->whereRaw("replace(tool, '.', '_') = ?", [strtr($input->tool, '.', '_')]);
        }
        $users = $this->usersInSight(clone $operations, $call);
        // For a write's locations and its items alike.
        $inSight = fn (object $rows): object => $rows->whereIntegerInRaw('location_id', $call->locationIds())
            ->whereIntegerInRaw(DB::raw(self::accountOf($rows->getModel()->getTable())), $users);

        $operations->where(function (Builder $visible) use ($input, $call, $inSight): void {
            $visible->whereHas('locations', $inSight);
            if ($input->location_id === null) {
                $visible->orWhere(fn (Builder $own): Builder => $this->withoutStores($own, $call->account));
            }
        })->withProgress($inSight)->with(['locations' => $inSight]);

        return Page::fetch($operations, ['created_at' => 'desc', 'id' => 'desc'], $input->cursor, $input->limit)
            ->map(fn (Operation $operation): array => [
                'operation_id' => $operation->id,
                'at' => $operation->created_at,
                'user_id' => in_array($operation->user_id, $users, true)
                    ? $operation->user_id
                    : $operation->locations->min('user_id') ?? $operation->user_id,
                'location_ids' => $operation->locations->pluck('location_id')->sort()->values(),
                'outcome' => $operation->status(),
                'batch_id' => $operation->target_count > 0 && !$operation->is_single ? $operation->id : null,
            ] + $operation->only('actor', 'client_id', 'tool', 'summary'));
    }

    /** SQL for the account of a row of the table. A row that has none is its operation's. */
    private static function accountOf(string $table): string
    {
        $table = DB::getTablePrefix() . $table;
        $operations = DB::getTablePrefix() . 'mcp_operations';

        return "coalesce($table.user_id, (select own.user_id from $operations own where own.id = $table.operation_id))";
    }

    /** @return list<int> the accounts whose writes to locations in reach the caller may see */
    private function usersInSight(Builder $operations, Call $call): array
    {
        return OperationLocation::query()->whereIn('operation_id', $operations->select('id'))
            ->whereIntegerInRaw('location_id', $call->locationIds())
            ->selectRaw('distinct ' . self::accountOf('mcp_operation_locations') . ' as user_id')->pluck('user_id')
            ->filter(fn (int $id): bool => $this->sharesTenant($call->account, $id))->values()->all();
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
        $operations->doesntHave('locations');
        if (!$account->isAdmin()) {
            return $operations->where('user_id', $account->id);
        }
        $users = Operation::query()->where('principal', $account->subject())->distinct()->pluck('user_id')
            ->filter(fn (int $id): bool => $this->tenancy->mayActFor($account, $id));

        return $operations->where('principal', $account->subject())->whereIntegerInRaw('user_id', $users->all());
    }
}
