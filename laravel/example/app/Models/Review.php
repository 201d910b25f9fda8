<?php

declare(strict_types=1);

namespace App\Models;

use Illuminate\Database\Eloquent\Model;
use Illuminate\Database\Eloquent\Relations\BelongsTo;

final class Review extends Model
{
    public $timestamps = false;

    protected $table = 'mappy_gbp_reviews';

    protected $guarded = [];

    protected $casts = ['create_time' => 'datetime', 'update_time' => 'datetime'];

    public function location(): BelongsTo
    {
        return $this->belongsTo(Location::class);
    }
}
