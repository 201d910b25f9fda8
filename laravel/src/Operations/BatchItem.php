<?php

declare(strict_types=1);

namespace Mappy\Mcp\Operations;

use Illuminate\Database\Eloquent\Model;

/**
 * One request to Google within a batch.
 *
 * @property int $id
 * @property string $operation_id the batch id
 * @property int $location_id
 * @property array<string, mixed> $payload
 * @property string $state
 * @property \Illuminate\Support\Carbon|null $attempted_at set before anything goes to Google
 * @property \Illuminate\Support\Carbon|null $finished_at
 * @property int|null $created_id
 * @property string|null $error_code
 * @property string|null $message
 */
final class BatchItem extends Model
{
    public $timestamps = false;

    protected $table = 'mcp_batch_items';

    protected $guarded = [];

    protected $casts = [
        'location_id' => 'integer',
        'payload' => 'array',
        'attempted_at' => 'datetime',
        'finished_at' => 'datetime',
        'created_id' => 'integer',
    ];
}
