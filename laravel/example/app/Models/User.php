<?php

declare(strict_types=1);

namespace App\Models;

use Illuminate\Foundation\Auth\User as Authenticatable;

final class User extends Authenticatable
{
    protected $table = 'mappy_users';

    protected $casts = ['parent_user_id' => 'integer', 'search_ranking_enabled' => 'boolean'];
}
