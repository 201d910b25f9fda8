<?php

declare(strict_types=1);

namespace Mappy\Mcp\Operations;

use Illuminate\Bus\Queueable;
use Illuminate\Contracts\Bus\Dispatcher;
use Illuminate\Contracts\Queue\ShouldQueue;
use Illuminate\Database\Eloquent\Builder;
use Illuminate\Support\Facades\DB;
use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Preview;

/**
 * Sends one item of a batch to Google, once. The item is marked before it goes, and an attempt that finds the
 * mark looks at Google before it sends again. The queue's `retry_after` must exceed the job's timeout, so that
 * two attempts never overlap.
 */
abstract class BatchJob implements ShouldQueue
{
    use Queueable;

    private const SECONDS_PER_ITEM = 2;

    public int $tries = 5;

    public int $backoff = 15;

    public int $timeout = 60;

    final public function __construct(public int $itemId)
    {
    }

    /**
     * Queues a job for each item. Call it from a write's method, and return what it returns.
     *
     * @param list<array{location_id: int, payload: mixed}> $items
     * @return array<string, mixed>
     */
    public static function start(Call $call, array $items): array
    {
        foreach ($items as $fields) {
            $item = new BatchItem($fields + ['operation_id' => $call->operationId]);
            $item->state = Preview::state(static::before($item));
            $item->save();
            $job = (new static($item->id))->onConnection(config('mappy-mcp.queue_connection'))->beforeCommit();
            app(Dispatcher::class)->dispatch($job);
        }

        return [
            'batch_id' => $call->operationId,
            'status' => 'queued',
            'queued_at' => Operation::query()->findOrFail($call->operationId)->created_at,
            'target_count' => count($items),
            'estimated_completion_seconds' => count($items) * self::SECONDS_PER_ITEM,
        ];
    }

    final public function handle(): void
    {
        $item = $this->unfinished()->useWritePdo()->first();
        if ($item === null) {
            return;
        }
        try {
            $receipt = ($item->attempted_at === null ? null : $this->lookUp($item)) ?? $this->attempt($item);
        } catch (ItemFailed $failure) {
            $this->finish(['error_code' => $failure->errorCode, 'message' => $failure->getMessage()]);

            return;
        }
        DB::transaction(function () use ($item, $receipt): void {
            if ($this->unfinished()->lockForUpdate()->first() !== null) {
                $this->finish(['created_id' => $this->record($item, $receipt)]);
            }
        });
    }

    /** The queue calls this after the last try. */
    final public function failed(): void
    {
        $this->finish([
            'error_code' => ErrorCode::OUTCOME_UNKNOWN,
            'message' => 'Google での結果を確認できませんでした。 / The result at Google could not be confirmed.',
        ]);
    }

    /** The values that the item must still find when its turn comes. None, unless it replaces something. */
    protected static function before(BatchItem $item): mixed
    {
        return null;
    }

    /**
     * Sends the item to Google.
     *
     * @return mixed whatever record() needs, but not null
     * @throws ItemFailed when Google refuses it
     */
    abstract protected function send(BatchItem $item): mixed;

    /** What send() would have returned, if an earlier attempt reached Google; otherwise null. */
    abstract protected function lookUp(BatchItem $item): mixed;

    /**
     * Saves the result in the application's tables, in the transaction that finishes the item.
     *
     * @return int|null the id of what was created
     */
    abstract protected function record(BatchItem $item, mixed $receipt): ?int;

    private function attempt(BatchItem $item): mixed
    {
        if (Preview::state(static::before($item)) !== $item->state) {
            throw new ItemFailed(ErrorCode::PREVIEW_STALE, '受付後に内容が変更されました。 / It changed after it was queued.');
        }
        $this->unfinished()->update(['attempted_at' => now()]);

        return $this->send($item);
    }

    /** @param array<string, int|string|null> $outcome */
    private function finish(array $outcome): void
    {
        $this->unfinished()->update($outcome + ['finished_at' => now()]);
    }

    private function unfinished(): Builder
    {
        return BatchItem::query()->whereKey($this->itemId)->whereNull('finished_at');
    }
}
