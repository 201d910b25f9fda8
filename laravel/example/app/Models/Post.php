<?php

declare(strict_types=1);

namespace App\Models;

use Illuminate\Database\Eloquent\Model;

final class Post extends Model
{
    protected $table = 'mappy_gbp_posts';

    protected $guarded = [];

    protected $casts = ['content' => 'array'];
}
