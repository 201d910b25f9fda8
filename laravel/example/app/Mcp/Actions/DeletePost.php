<?php

declare(strict_types=1);

namespace App\Mcp\Actions;

use App\Google\BusinessProfile;
use App\Models\Post;
use Mappy\Mcp\Actions;
use Mappy\Mcp\Actions\Change;

final class DeletePost implements Actions\DeletePost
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
        $this->google->delete($change->present['name']);

        return true;
    }

    public function lookUp(Change $change): ?bool
    {
        return $this->google->has($change->present['name'], null) ?: null;
    }

    public function record(Change $change, mixed $receipt): ?int
    {
        Post::query()->whereKey($change->present['id'])->delete();

        return null;
    }
}
