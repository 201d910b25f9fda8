<?php

declare(strict_types=1);

namespace Mappy\Mcp\Operations;

use Carbon\CarbonImmutable;
use Illuminate\Support\Facades\DB;
use Mappy\Mcp\Account;
use Mappy\Mcp\Actions\Change;
use Mappy\Mcp\Generated\Reason;
use Mappy\Mcp\Http\Setup;
use Mappy\Mcp\Planning\Access;
use Mappy\Mcp\Planning\Bindings;
use Mappy\Mcp\Planning\Intent;
use Mappy\Mcp\Planning\Item;
use Mappy\Mcp\Planning\Planner;

/** Sends an item through the application's action, if it is still in reach and would do what its preview showed. */
final class ActionJob extends BatchJob
{
    /** What is being sent, or was found at Google. */
    private ?Change $change = null;

    /** @var list<array<string, mixed>>|null an earlier item's changes, if it was those that Google had */
    private ?array $inherited = null;

    /** @return list<object> */
    public function middleware(): array
    {
        $name = BatchItem::unfinished($this->itemId)->value('action');
        $action = $name === null ? null : Bindings::action($name);

        return is_callable([$action, 'middleware']) ? $action->middleware() : [];
    }

    /** It follows the items that it depends on, and takes turns with any other that changes its object. */
    protected function mustWaitItsTurn(BatchItem $item): bool
    {
        $earlier = BatchItem::onWriteConnection()->findMany(array_filter([$item->creator_id, $item->undoes_id]));
        if (!$earlier->every->isFinished()) {
            return true;
        }
        $creator = $earlier->find($item->creator_id);
        $item->update(['object_id' => $item->object_id ?? $creator?->created_id ?? $creator?->object_id]);

        return $item->object_id !== null
            && BatchItem::sending($item->action, $item->object_id)->whereKeyNot($item->id)->exists();
    }

    protected function guardItsTurn(BatchItem $item): void
    {
        // In a transaction, so that nothing is read from a replica that lags.
        $planned = DB::transaction(function () use ($item): Item {
            $this->requireReach($item);

            return $this->plan($item) ?? throw ItemFailed::because(Reason::NOT_FOUND);
        });
        if ($planned->skipped !== null || $planned->state() !== $item->state) {
            throw ItemFailed::because($planned->skipped ?? Reason::PREVIEW_STALE);
        }
        $this->change = $planned->change($planned->changes, $item->operation_id);
    }

    protected function send(BatchItem $item): mixed
    {
        return Bindings::action($item->action)->send($this->change);
    }

    protected function lookUp(BatchItem $item): mixed
    {
        $planned = $this->plan($item);
        if ($planned === null || ($planned->present === null && !$planned->intent->creates())) {
            // The application may have heard from Google already that the deletion went through.
            return str_ends_with($item->action, '.delete') ? throw ItemFailed::because(Reason::UNCHANGED) : null;
        }
        // An item that was attempted has already looked for the try that it took over, and found none.
        $this->inherited = $item->attempted_at === null ? $item->doubt['changes'] : null;
        $since = CarbonImmutable::parse($item->attempted_at ?? $item->doubt['since'])->tz(config('app.timezone'));
        $this->change = $planned->change($this->inherited ?? $item->changesToSend(), $item->operation_id, $since);
        try {
            $receipt = Bindings::action($item->action)->lookUp($this->change);
        } catch (ItemFailed) {
            // That Google refuses to say does not mean that it has nothing.
            throw ItemFailed::because(Reason::OUTCOME_UNKNOWN);
        }
        $this->inherited = $receipt === null ? null : $this->inherited;

        return $receipt;
    }

    protected function record(BatchItem $item, mixed $receipt): ?int
    {
        if ($this->inherited !== null) {
            $item->update(['effect' => $this->inherited]);
        }
        $createdId = Bindings::action($item->action)->record($this->change, $receipt);

        return Intent::of($item)->creates() ? $createdId : null;
    }

    private function plan(BatchItem $item): ?Item
    {
        return Planner::plan([Intent::of($item)])[0] ?? null;
    }

    private function requireReach(BatchItem $item): void
    {
        $tenancy = Setup::tenancy();
        $principal = Account::named(Operation::of($item)->principal, $tenancy);
        $access = $principal === null ? null : new Access($tenancy, $principal, $principal);
        if ($access?->account($item->user_id) === null) {
            throw ItemFailed::because(Reason::FORBIDDEN_USER);
        }
        if (!$access->reaches($item->user_id, $item->location_id)) {
            throw ItemFailed::because(Reason::FORBIDDEN_LOCATION);
        }
    }
}
