<?php

declare(strict_types=1);

namespace Mappy\Mcp\Operations;

use Illuminate\Contracts\Bus\Dispatcher;
use Illuminate\Contracts\Queue\Queue;
use Illuminate\Queue\DatabaseQueue;
use Illuminate\Queue\SyncQueue;
use Illuminate\Support\Facades\DB;
use Throwable;

/**
 * Keeps a job in the queue for each unfinished item. The item's row is the record and its job only a reminder:
 * a job that is overdue is taken to be lost, and queued again. A second job for an item does no harm.
 */
final class Outbox
{
    /** How late a job may be before it counts as lost. */
    private const GRACE_SECONDS = 300;

    /** Queues the job of an item that the running transaction has inserted. */
    public static function add(BatchItem $item): void
    {
        self::expect($item->id, 0);
        $queue = self::queue();
        if ($queue instanceof DatabaseQueue && $queue->getDatabase() === DB::connection()) {
            self::push($item, 0);
        } else {
            // Any sooner, a worker could look for the item before it is committed.
            DB::afterCommit(fn () => self::pushOrRetry($item));
        }
    }

    /** Replaces a job that the queue has dropped. */
    public static function replace(BatchItem $item, int $delay): void
    {
        self::expect($item->id, $delay);
        // The sync queue ignores a delay, so there it is left to requeueLost().
        if (!self::queue() instanceof SyncQueue) {
            self::push($item, $delay);
        }
    }

    /** Notes that the item's job should next be heard of in so many seconds. */
    public static function expect(int $itemId, int $seconds): void
    {
        $grace = self::queue() instanceof SyncQueue ? 0 : self::GRACE_SECONDS;
        BatchItem::unfinished($itemId)->update(['due_at' => time() + $seconds + $grace]);
    }

    /** The scheduler runs this every minute. */
    public static function requeueLost(): void
    {
        $overdue = BatchItem::onWriteConnection()->whereNull('finished_at')->where('due_at', '<=', time());
        $overdue->eachById(function (BatchItem $item): void {
            // The job may only be waiting in a long queue, so each wait is as long as all those before it.
            $wait = max(self::GRACE_SECONDS, Operation::of($item)->age());
            // Of several schedulers, only one moves the time.
            $unclaimed = BatchItem::unfinished($item->id)->where('due_at', $item->due_at);
            if ($unclaimed->update(['due_at' => time() + $wait]) === 1) {
                self::pushOrRetry($item);
            }
        });
    }

    /** The write is committed, so a queue that is down must not fail it. */
    private static function pushOrRetry(BatchItem $item): void
    {
        try {
            self::push($item, 0);
        } catch (Throwable $error) {
            report($error);
            rescue(fn (): int => BatchItem::unfinished($item->id)->update(['due_at' => time()]));
        }
    }

    private static function push(BatchItem $item, int $delay): void
    {
        $job = (new $item->job($item->id))->onConnection(config('mappy-mcp.queue_connection'))->beforeCommit();
        app(Dispatcher::class)->dispatch($delay > 0 ? $job->delay($delay) : $job);
    }

    private static function queue(): Queue
    {
        return app('queue')->connection(config('mappy-mcp.queue_connection'));
    }
}
