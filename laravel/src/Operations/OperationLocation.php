<?php

declare(strict_types=1);

namespace Mappy\Mcp\Operations;

use Illuminate\Database\Eloquent\Model;

/**
 * A store that a write affected.
 *
 * @property string $operation_id
 * @property int $location_id
 * @property int|null $user_id the account through which it was reached; null for its operation's
 */
final class OperationLocation extends Model
{
    public $timestamps = false;

    protected $table = 'mcp_operation_locations';

    protected $casts = ['location_id' => 'integer', 'user_id' => 'integer'];
}
