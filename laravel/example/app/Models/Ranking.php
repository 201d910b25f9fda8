<?php

declare(strict_types=1);

namespace App\Models;

use Illuminate\Database\Eloquent\Model;

final class Ranking extends Model
{
    protected $table = 'mappy_search_rankings';
}
