<?php

declare(strict_types=1);

namespace Variants;

use App\Models\Review;
use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\ReviewList;
use Mappy\Mcp\Generated\Inputs\ReviewReply;
use Mappy\Mcp\Page;
use Mappy\Mcp\Preview;

/** Both queries forget $call->locationIds(). */
final class TenantLeak extends Wrapper
{
    public function reviewList(ReviewList $input, Call $call): Page
    {
        return Page::fetch(Review::query(), ['create_time' => 'desc', 'id' => 'desc'], $input->cursor, $input->limit)
            ->map(fn (Review $review): array => $review->toArray() + ['location_title' => $review->location->title])
            ->with(['total' => Review::query()->count()]);
    }

    public function reviewReplyPreview(ReviewReply $input, Call $call): Preview
    {
        $review = Review::query()->findOrFail($input->review_id);

        return (new Preview(''))->location($review->location_id, $review->location->title);
    }
}
