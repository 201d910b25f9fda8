<?php

declare(strict_types=1);

namespace Variants;

use App\Jobs\PublishPost;
use App\Models\Location;
use App\Models\Post;
use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Inputs\PostCreate;
use Mappy\Mcp\Generated\Tools\PendingPostTools;
use Mappy\Mcp\Generated\Tools\PostTools;
use Mappy\Mcp\Preview;

/** post.create as version 0.1.0's example served it, with its own methods and job. */
final class OwnPosts implements PostTools
{
    use PendingPostTools;

    public function postCreatePreview(PostCreate $input, Call $call): Preview
    {
        if ($input->post->scheduled_time?->isPast()) {
            $message = $call->say('scheduled_time が過去の日時です。', 'scheduled_time is in the past.');
            throw new ContractError(ErrorCode::INVALID_ARGUMENTS, [], $message);
        }
        $preview = new Preview($input->post->summary);
        foreach (Location::query()->whereKey($call->locationIds())->get(['id', 'name', 'title']) as $store) {
            $preview->location($store->id, $store->title)
                ->touches("location:$store->id", $store->name)
                ->change($store->id, 'post', null, $input->post);
        }
        $recent = Post::query()->whereIn('location_id', $call->locationIds())
            ->where('created_at', '>', now()->subHour());
        foreach ($recent->distinct()->pluck('location_id') as $id) {
            $preview->warn($call->say('前回の投稿から 1 時間未満です。', 'The last post is under an hour old.'), $id);
        }

        return $preview;
    }

    public function postCreate(PostCreate $input, Call $call): array
    {
        $item = fn (int $id): array => ['location_id' => $id, 'payload' => $input->post];

        return PublishPost::start($call, array_map($item, $input->location_ids));
    }
}
