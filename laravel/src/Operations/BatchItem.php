<?php

declare(strict_types=1);

namespace Mappy\Mcp\Operations;

use Illuminate\Database\Eloquent\Builder;
use Illuminate\Database\Eloquent\Model;

/**
 * One request to Google within a batch.
 *
 * @property int $id
 * @property string $operation_id the batch id
 * @property int $location_id
 * @property array<string, mixed> $payload
 * @property string $state of the job's `before`
 * @property string|null $preview_state of the item's part of the preview
 * @property class-string|null $job
 * @property int $tries
 * @property int $locked_until Unix time; until then a job is working on it
 * @property int|null $due_at Unix time; from then its job counts as lost
 * @property \Illuminate\Support\Carbon|null $attempted_at set before it first goes to Google
 * @property \Illuminate\Support\Carbon|null $finished_at
 * @property int|null $created_id
 * @property string|null $error_code
 * @property string|null $message
 */
final class BatchItem extends Model
{
    private const MAX_MESSAGE_CHARS = 1000;

    public $timestamps = false;

    protected $table = 'mcp_batch_items';

    protected $guarded = [];

    protected $casts = [
        'location_id' => 'integer',
        'payload' => 'array',
        'attempted_at' => 'datetime',
        'finished_at' => 'datetime',
        'created_id' => 'integer',
        'tries' => 'integer',
        'locked_until' => 'integer',
        'due_at' => 'integer',
    ];

    public static function unfinished(int $id): Builder
    {
        return self::onWriteConnection()->whereKey($id)->whereNull('finished_at');
    }

    public function succeed(?int $createdId): void
    {
        $this->finish(['created_id' => $createdId]);
    }

    public function fail(ItemFailed $failure): void
    {
        $this->finish([
            'error_code' => $failure->errorCode,
            'message' => mb_substr(mb_scrub($failure->getMessage()), 0, self::MAX_MESSAGE_CHARS),
        ]);
    }

    /** @param array<string, int|string|null> $outcome */
    private function finish(array $outcome): void
    {
        self::unfinished($this->id)->update($outcome + ['finished_at' => now(), 'due_at' => null]);
    }
}
