<?php

declare(strict_types=1);

namespace App\Mcp;

use App\Models\Review;
use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\ReviewList;
use Mappy\Mcp\Generated\Tools\PendingReviewTools;
use Mappy\Mcp\Generated\Tools\ReviewTools;
use Mappy\Mcp\Page;

final class Reviews implements ReviewTools
{
    use PendingReviewTools;

    public function reviewList(ReviewList $input, Call $call): Page
    {
        $reviews = Review::query()->with('location:id,title')
            ->whereIn('location_id', $call->locationIds())
            ->whereBetween('create_time', [$input->since, $input->until])
            ->whereBetween('rating', [$input->min_rating ?? 1, $input->max_rating ?? 5]);
        if ($input->has_reply !== null) {
            $reviews->answered($input->has_reply);
        }

        return Page::fetch($reviews, ['create_time' => 'desc', 'id' => 'desc'], $input->cursor, $input->limit)
            ->map(fn (Review $review): array => ['location_title' => $review->location->title] + $review->row())
            ->with(['total' => $reviews->count()]);
    }
}
