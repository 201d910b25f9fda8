<?php

declare(strict_types=1);

namespace Variants;

use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\ReviewReplyMany;

/** Whatever was previewed, it queues the items that the first reply's text lists as JSON. */
final class StrayItems extends Wrapper
{
    public function reviewReplyMany(ReviewReplyMany $input, Call $call): array
    {
        return SendReply::start($call, json_decode($input->replies[0]->reply, true));
    }
}
