<?php

declare(strict_types=1);

namespace App\Models;

use Carbon\CarbonImmutable;
use Illuminate\Database\Eloquent\Model;
use Illuminate\Database\Eloquent\Relations\BelongsTo;

final class Post extends Model
{
    protected $table = 'mappy_gbp_posts';

    protected $guarded = [];

    protected $casts = ['content' => 'array'];

    public function location(): BelongsTo
    {
        return $this->belongsTo(Location::class);
    }

    /** @return array<string, mixed> as in post.list, less its location's title, with its name at Google */
    public function row(): array
    {
        return $this->only('id', 'location_id', 'name', 'state', 'batch_id') + $this->content
            + array_fill_keys(['topic_type', 'summary', 'event', 'offer', 'call_to_action', 'scheduled_time'], null)
            + ['media_urls' => [], 'create_time' => $this->created_at];
    }

    protected static function booted(): void
    {
        // A column of its own, for post.list's dates.
        self::saving(function (self $post): void {
            $time = $post->content['scheduled_time'] ?? null;
            $post->scheduled_at = $time === null ? null : CarbonImmutable::parse($time)->tz(config('app.timezone'));
        });
    }
}
