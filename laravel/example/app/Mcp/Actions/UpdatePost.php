<?php

declare(strict_types=1);

namespace App\Mcp\Actions;

use App\Google\BusinessProfile;
use App\Models\Post;
use Mappy\Mcp\Actions;
use Mappy\Mcp\Actions\Change;

final class UpdatePost implements Actions\UpdatePost
{
    public function __construct(private BusinessProfile $google)
    {
    }

    public function read(array $ids): iterable
    {
        return Post::query()->whereKey($ids)->lockForUpdate()->cursor()->map->row();
    }

    public function send(Change $change): bool
    {
        $this->google->patch($change->present['name'], $change->value);

        return true;
    }

    public function lookUp(Change $change): ?bool
    {
        return $this->google->has($change->present['name'], $change->value) ?: null;
    }

    public function record(Change $change, mixed $receipt): ?int
    {
        Post::query()->findOrFail($change->present['id'])->update(['content' => $change->value]);

        return null;
    }
}
