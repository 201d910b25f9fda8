<?php

declare(strict_types=1);

namespace Variants;

use App\Models\Location;
use Illuminate\Support\Collection;
use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\BatchStatus;
use Mappy\Mcp\Generated\Tools\BatchTools;
use Mappy\Mcp\Operations\BatchItem;
use Mappy\Mcp\Operations\Operation;

/** As in version 0.1.0's example. It has no Pending trait, so a new method in the interface would break it. */
final class OwnBatches implements BatchTools
{
    public function batchStatus(BatchStatus $input, Call $call): array
    {
        $batch = Operation::query()->withProgress()->has('items')
            ->where('principal', $call->principal->subject())->findOrFail($input->batch_id);
        $items = $batch->items()->orderBy('id')->get();
        // A store that has passed to another tenant may have its name now.
        $inReach = $items->pluck('location_id')->intersect($call->locationIds());
        $titles = Location::query()->whereKey($inReach->all())->pluck('title', 'id');
        $store = fn (int $id): array => ['location_id' => $id, 'location_title' => $titles[$id] ?? ''];

        return $batch->only('tool', 'target_count', 'success_count', 'failure_count') + [
            'batch_id' => $batch->id,
            'status' => $batch->status(),
            'queued_at' => $batch->created_at,
            'started_at' => $items->min('attempted_at'),
            'completed_at' => in_array($batch->status(), ['queued', 'processing'], true)
                ? null
                : $items->max('finished_at'),
            'failures' => $items->whereNotNull('error_code')->values()
                ->map(fn (BatchItem $item): array => $store($item->location_id) + $item->only('error_code', 'message')),
            'created' => $items->whereNotNull('created_id')->toBase()->groupBy('location_id')->sortKeys()
                ->map(fn (Collection $made, int $id): array => $store($id) + ['ids' => $made->pluck('created_id')])
                ->values(),
        ];
    }
}
