<?php

declare(strict_types=1);

namespace Variants;

use App\Google\BusinessProfile;
use App\Models\Review;
use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Inputs\ReviewReply;
use Mappy\Mcp\Generated\Tools\PendingReviewTools;
use Mappy\Mcp\Generated\Tools\ReviewTools;
use Mappy\Mcp\Preview;

/** review.reply as version 0.1.0's example served it, with its own methods. */
final class OwnReviews implements ReviewTools
{
    use PendingReviewTools;

    public function reviewReplyPreview(ReviewReply $input, Call $call): Preview
    {
        $review = $this->locked($input->review_id, $call);
        if ($review->reply_comment !== null && !$input->overwrite) {
            throw new ContractError(ErrorCode::REPLY_EXISTS, ['review_id' => $review->id]);
        }
        $about = ['review_id' => $review->id, 'rating' => $review->rating]
            + array_filter(['review_excerpt' => mb_substr((string) $review->comment, 0, 40)]);
        $before = $review->reply_comment !== null ? $about + ['reply' => $review->reply_comment] : null;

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
        app(BusinessProfile::class)->putReply($review->name, $input->reply);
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
