<?php

declare(strict_types=1);

namespace App\Mcp;

use App\Google\BusinessProfile;
use App\Models\Review;
use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Inputs\ReviewList;
use Mappy\Mcp\Generated\Inputs\ReviewReply;
use Mappy\Mcp\Generated\Tools\PendingReviewTools;
use Mappy\Mcp\Generated\Tools\ReviewTools;
use Mappy\Mcp\Page;
use Mappy\Mcp\Preview;

final class Reviews implements ReviewTools
{
    use PendingReviewTools;

    public function __construct(private BusinessProfile $google)
    {
    }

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
            ->map(fn (Review $review): array => ['location_title' => $review->location->title]
                + $review->only('id', 'location_id', 'reviewer_name', 'rating', 'comment', 'reply_comment')
                + $review->only('reply_state', 'create_time', 'update_time'))
            ->with(['total' => $reviews->count()]);
    }

    public function reviewReplyPreview(ReviewReply $input, Call $call): Preview
    {
        $review = $this->locked($input->review_id, $call);
        if ($review->isAnswered() && !$input->overwrite) {
            throw new ContractError(ErrorCode::REPLY_EXISTS, ['review_id' => $review->id]);
        }
        $about = ['review_id' => $review->id, 'rating' => $review->rating]
            + array_filter(['review_excerpt' => mb_substr((string) $review->comment, 0, 40)]);
        $before = $review->isAnswered() ? $about + ['reply' => $review->reply_comment] : null;

        return (new Preview($input->reply))
            ->location($review->location_id, $review->location->title)
            ->touches("review:$review->id", $review->only('rating', 'comment', 'reply_comment'))
            ->change($review->location_id, 'reply', $before, $about + ['reply' => $input->reply]);
    }

    /** The package has just run the preview in this transaction, so its checks hold here. */
    public function reviewReply(ReviewReply $input, Call $call): array
    {
        $review = $this->locked($input->review_id, $call);
        $previous = $review->reply_comment;
        $this->google->putReply($review->name, $input->reply);
        $review->update(['reply_comment' => $input->reply, 'reply_state' => 'PENDING', 'update_time' => now()]);

        return [
            'review_id' => $review->id,
            'reply_comment' => $review->reply_comment,
            'reply_at' => $review->update_time,
            'previous_reply' => $previous,
        ];
    }

    /** Another tenant's review is NOT_FOUND, like one that does not exist. */
    private function locked(int $id, Call $call): Review
    {
        return Review::query()->whereIn('location_id', $call->locationIds())->lockForUpdate()->findOrFail($id);
    }
}
