<?php

declare(strict_types=1);

namespace App\Mcp;

use App\Models\Post;
use Illuminate\Database\Eloquent\Builder;
use Mappy\Mcp\Call;
use Mappy\Mcp\Days;
use Mappy\Mcp\Generated\Inputs\PostList;
use Mappy\Mcp\Generated\Tools\PendingPostTools;
use Mappy\Mcp\Generated\Tools\PostTools;
use Mappy\Mcp\Operations\Operation;
use Mappy\Mcp\Page;

final class Posts implements PostTools
{
    use PendingPostTools;

    public function postList(PostList $input, Call $call): Page
    {
        $posts = Post::query()->with('location:id,title')->whereIn('location_id', $call->locationIds())
            ->where(array_filter(['state' => $input->state, 'content->topic_type' => $input->topic_type]));
        if ($input->batch_id !== null) {
            $posts->whereIn('batch_id', Operation::withRetries($input->batch_id));
        }
        if ($input->since !== null || $input->until !== null) {
            $days = (new Days($input->since ?? '1970-01-01', $input->until ?? '9000-01-01'))->instants();
            $posts->where(fn (Builder $it) => $it->whereBetween('created_at', $days)
                ->orWhereBetween('scheduled_at', $days));
        }

        return Page::fetch($posts, ['created_at' => 'desc', 'id' => 'desc'], $input->cursor, $input->limit)
            ->map(fn (Post $post): array => ['location_title' => $post->location->title] + $post->row());
    }
}
