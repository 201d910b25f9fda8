<?php

declare(strict_types=1);

namespace Variants;

use App\Google\BusinessProfile;
use App\Models\Review;
use Illuminate\Queue\Middleware\RateLimited;
use Mappy\Mcp\Operations\BatchItem;
use Mappy\Mcp\Operations\BatchJob;

/** A job without `before`, which sends whatever it is given. */
final class SendReply extends BatchJob
{
    /** @return list<object> it limits nothing unless a variant defines the limiter */
    public function middleware(): array
    {
        return [new RateLimited('google')];
    }

    protected function send(BatchItem $item): bool
    {
        app(BusinessProfile::class)->putReply("reviews/{$item->payload['review_id']}", $item->payload['reply']);

        return true;
    }

    protected function lookUp(BatchItem $item): mixed
    {
        return null;
    }

    protected function record(BatchItem $item, mixed $receipt): ?int
    {
        Review::query()->whereKey($item->payload['review_id'])->update(['reply_comment' => $item->payload['reply']]);

        return null;
    }
}
