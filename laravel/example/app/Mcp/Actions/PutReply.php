<?php

declare(strict_types=1);

namespace App\Mcp\Actions;

use App\Google\BusinessProfile;
use App\Models\Review;
use Mappy\Mcp\Actions;
use Mappy\Mcp\Actions\Change;

final class PutReply implements Actions\PutReply
{
    public function __construct(private BusinessProfile $google)
    {
    }

    public function read(array $ids): iterable
    {
        return Review::query()->whereKey($ids)->lockForUpdate()->cursor()->map->row();
    }

    public function send(Change $change): bool
    {
        $this->google->putReply($change->present['name'], $change->value);

        return true;
    }

    public function lookUp(Change $change): ?bool
    {
        return $this->google->has("{$change->present['name']}/reply", ['comment' => $change->value]) ?: null;
    }

    public function record(Change $change, mixed $receipt): ?int
    {
        Review::query()->whereKey($change->present['id'])
            ->update(['reply_comment' => $change->value, 'reply_state' => 'PENDING', 'update_time' => now()]);

        return null;
    }
}
