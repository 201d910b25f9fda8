<?php

declare(strict_types=1);

namespace App\Models;

use Illuminate\Database\Eloquent\Relations\BelongsToMany;
use Illuminate\Foundation\Auth\User as Authenticatable;

final class Admin extends Authenticatable
{
    protected $table = 'mappy_admins';

    protected $casts = ['is_supervisor' => 'boolean'];

    public function previewUsers(): BelongsToMany
    {
        return $this->belongsToMany(User::class, 'mappy_admin_preview_users', 'admin_id', 'preview_user_id');
    }
}
