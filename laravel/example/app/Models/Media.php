<?php

declare(strict_types=1);

namespace App\Models;

use Illuminate\Database\Eloquent\Builder;
use Illuminate\Database\Eloquent\Model;

final class Media extends Model
{
    public const UPDATED_AT = null;

    protected $table = 'mappy_gbp_media';

    protected $guarded = [];

    /** The cover and profile photos, of which a location has one each. */
    public function scopeSingle(Builder $media): void
    {
        $media->where('source', 'owner')->whereIn('category', ['COVER', 'PROFILE']);
    }

    /** @return array<string, mixed> as in media.list, with its location and its name at Google */
    public function row(): array
    {
        return $this->only('id', 'location_id', 'name', 'media_format', 'category', 'url', 'description', 'source')
            + ['create_time' => $this->created_at];
    }
}
