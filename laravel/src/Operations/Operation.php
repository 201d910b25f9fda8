<?php

declare(strict_types=1);

namespace Mappy\Mcp\Operations;

use Illuminate\Database\Eloquent\Builder;
use Illuminate\Database\Eloquent\Model;
use Illuminate\Database\Eloquent\Relations\HasMany;

/**
 * A write that ran. One with items is a batch, and its id is the batch id.
 *
 * @property string $id
 * @property string $principal such as `user:12`
 * @property string $actor the principal's name at the time
 * @property int $user_id
 * @property string $client_id
 * @property string $tool
 * @property string $summary
 * @property string|null $result its answer, as JSON
 * @property array<string, mixed>|null $request a batch's input, to preview each item again
 * @property bool $is_closed it was settled before it ran, and the row only holds its id
 * @property \Illuminate\Support\Carbon $created_at
 * @property int $target_count with `withProgress()`, as are the next three
 * @property int $started_count
 * @property int $success_count
 * @property int $failure_count
 */
final class Operation extends Model
{
    public const UPDATED_AT = null;

    public $incrementing = false;

    protected $table = 'mcp_operations';

    protected $keyType = 'string';

    protected $casts = [
        'user_id' => 'integer',
        'is_closed' => 'boolean',
        'request' => 'array',
        'target_count' => 'integer',
        'started_count' => 'integer',
        'success_count' => 'integer',
        'failure_count' => 'integer',
    ];

    public static function of(BatchItem $item): self
    {
        return self::onWriteConnection()->findOrFail($item->operation_id);
    }

    /** The seconds since it was accepted. */
    public function age(): int
    {
        return time() - $this->created_at->getTimestamp();
    }

    public function items(): HasMany
    {
        return $this->hasMany(BatchItem::class, 'operation_id');
    }

    public function locations(): HasMany
    {
        return $this->hasMany(OperationLocation::class, 'operation_id');
    }

    public function scopeWithProgress(Builder $query): void
    {
        $query->withCount([
            'items as target_count',
            'items as started_count' => fn (Builder $items): Builder => $items->whereNotNull('attempted_at'),
            'items as failure_count' => fn (Builder $items): Builder => $items->whereNotNull('error_code'),
            'items as success_count'
                => fn (Builder $items): Builder => $items->whereNotNull('finished_at')->whereNull('error_code'),
        ]);
    }

    /** The contract's batch status, which is `done` for a write without items. Needs `withProgress()`. */
    public function status(): string
    {
        $finished = $this->success_count + $this->failure_count;

        return match (true) {
            $finished < $this->target_count => $this->started_count + $finished === 0 ? 'queued' : 'processing',
            $this->failure_count === 0 => 'done',
            $this->success_count === 0 => 'failed',
            default => 'partial',
        };
    }

    protected static function booted(): void
    {
        self::addGlobalScope('ran', fn (Builder $operations): Builder => $operations->where('is_closed', false));
    }
}
