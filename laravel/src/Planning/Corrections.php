<?php

declare(strict_types=1);

namespace Mappy\Mcp\Planning;

use Illuminate\Support\Arr;
use Illuminate\Support\Collection;
use Mappy\Mcp\Generated\ActionName;
use Mappy\Mcp\Json;
use Mappy\Mcp\Operations\BatchItem;
use Mappy\Mcp\Operations\Operation;
use Mappy\Mcp\Planning\Kinds\PostContent;

/** The edits made to a batch's posts as a whole, and not undone. Without them a retry would publish a typo again. */
final class Corrections
{
    /** @var list<array{first_id: int, request: mixed, is_authors: bool, users: array<int>, covered: array<int>}> */
    private array $edits;

    public function __construct(Operation $batch)
    {
        while ($batch->retry_of !== null) {
            $batch = Operation::query()->findOrFail($batch->retry_of, Operation::HEADER);
        }
        $creators = BatchItem::query()->select('id')->whereIn('operation_id', Operation::withRetries($batch->id));
        $undone = BatchItem::query()->select('undoes_id')->whereNotNull('undoes_id')->whereNull('error_code');
        $byOperation = BatchItem::query()->where('action', ActionName::POST_UPDATE)->whereIn('creator_id', $creators)
            ->whereNull('undoes_id')->whereNull('error_code')->whereNotIn('id', $undone)
            ->orderBy('id')->toBase()->get(['id', 'operation_id', 'user_id', 'creator_id'])->groupBy('operation_id');

        $requests = BatchItem::query()->whereKey($byOperation->pluck('0.id')->all())->pluck('payload', 'operation_id');
        $authors = Operation::query()->whereKey($byOperation->keys()->all())
            ->where($batch->only('principal', 'user_id'))->pluck('id');
        $this->edits = $byOperation->map(fn (Collection $items, string $id): array => [
            'first_id' => (int) $items[0]->id,
            'request' => $requests[$id],
            'is_authors' => $authors->contains($id),
            'users' => $items->pluck('id', 'user_id')->all(),
            'covered' => $items->pluck('id', 'creator_id')->all(),
        ])->values()->all();
    }

    /** Brings a failed post up to date: with the edits that missed it, and without a scheduled time that has passed. */
    public function apply(Intent $retry): void
    {
        $request = $retry->request();
        if (!isset($request['post'])) {
            return;
        }
        foreach ($this->edits as $edit) {
            // One client's edit of its part of an agency's batch is not for the other clients.
            $isForIt = $edit['is_authors'] || isset($edit['users'][$retry->userId]);
            if ($isForIt && $edit['first_id'] > $retry->retriesId && !isset($edit['covered'][$retry->retriesId])) {
                $request['edits'][] = $edit['request'];
            }
        }
        if (PostContent::isOverdue($request['post'])) {
            Arr::forget($request, 'post.scheduled_time');
        }
        $retry->request = Json::encode($request);
    }
}
