<?php

declare(strict_types=1);

namespace Variants;

use App\Models\Review;
use Illuminate\Support\Collection;
use JsonSerializable;
use LogicException;
use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\ReviewReply;
use Mappy\Mcp\Generated\Inputs\ReviewReplyMany;
use Mappy\Mcp\Preview;

/** Reply tools whose author tells the package as little as possible of what an approval depends on. */
final class ForgetfulReviews
{
    /** It touches nothing, and cuts its summary by bytes. */
    public function reviewReplyPreview(ReviewReply $input): Preview
    {
        $review = Review::query()->findOrFail($input->review_id);
        $before = ['reply' => $review->reply_comment, 'rating' => $review->rating];

        return (new Preview(substr($input->reply, 0, 4)))
            ->change($review->location_id, 'reply', $before, ['rating' => $review->rating, 'reply' => $input->reply]);
    }

    /** Its answer has each thing that json_encode refuses. */
    public function reviewReply(ReviewReply $input): array
    {
        Review::query()->whereKey($input->review_id)->update(['reply_comment' => $input->reply]);
        $broken = new class () implements JsonSerializable {
            public function jsonSerialize(): mixed
            {
                throw new LogicException('A cast failed.');
            }
        };

        return ['review_id' => $input->review_id, 'reply_comment' => substr($input->reply, 0, 4)]
            + ['reply_at' => $broken, 'score' => NAN];
    }

    /** It gives touches() no values. */
    public function reviewReplyManyPreview(ReviewReplyMany $input): Preview
    {
        $preview = new Preview('replies');
        foreach ($this->items($input) as ['payload' => $reply]) {
            $review = Review::query()->findOrFail($reply->review_id);
            $preview->location($review->location_id, $review->location->title)->touches("review:$review->id");
            if ($review->reply_comment !== null && !$input->overwrite) {
                $preview->skip($review->location_id, 'REPLY_EXISTS', 'Its reply stays.');
                continue;
            }
            $shown = fn (?string $text): array => ['rating' => $review->rating, 'reply' => $text];
            $preview->change($review->location_id, 'reply', $shown($review->reply_comment), $shown($reply->reply));
        }

        return $preview;
    }

    public function reviewReplyMany(ReviewReplyMany $input, Call $call): array
    {
        return SendReply::start($call, $this->items($input)->all());
    }

    private function items(ReviewReplyMany $input): Collection
    {
        return collect($input->replies)->map(fn (object $reply): array => [
            'location_id' => Review::query()->findOrFail($reply->review_id)->location_id,
            'payload' => $reply,
        ]);
    }
}
