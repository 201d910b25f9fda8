<?php

declare(strict_types=1);

namespace App\Models;

use Illuminate\Database\Eloquent\Builder;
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

    /** A reply that Google rejected is not public, so its review still waits for one. */
    public function isAnswered(): bool
    {
        return $this->reply_comment !== null && $this->reply_state !== 'REJECTED';
    }

    /** `isAnswered` as a query. */
    public function scopeAnswered(Builder $reviews, bool $isAnswered): void
    {
        $reviews->whereRaw("(reply_comment is not null and not reply_state <=> 'REJECTED') = ?", [(int) $isAnswered]);
    }
}
