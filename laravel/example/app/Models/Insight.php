<?php

declare(strict_types=1);

namespace App\Models;

use Illuminate\Database\Eloquent\Model;

final class Insight extends Model
{
    protected $table = 'mappy_gbp_insights';

    protected $casts = ['date' => 'date'];
}
