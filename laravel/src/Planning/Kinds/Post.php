<?php

declare(strict_types=1);

namespace Mappy\Mcp\Planning\Kinds;

use Carbon\CarbonImmutable;
use Illuminate\Support\Arr;
use Mappy\Mcp\Generated\ActionName;
use Mappy\Mcp\Generated\Inputs\PostCreate;
use Mappy\Mcp\Generated\Inputs\PostUpdate;
use Mappy\Mcp\Generated\Reason;
use Mappy\Mcp\Json;
use Mappy\Mcp\Operations\ItemFailed;
use Mappy\Mcp\Planning\Intent;
use Mappy\Mcp\Planning\Item;
use Mappy\Mcp\Planning\Placeholders;

/** A request is `{changes}` or `{replace}` to edit, and `{post, is_filled?, edits?}` to create. */
final class Post extends Kind
{
    private const REPLACED_IN = ['summary', 'event.title', 'offer.terms_conditions'];

    /** What a post of each topic cannot have. */
    private const FORBIDDEN = ['STANDARD' => ['event', 'offer'], 'EVENT' => ['offer'], 'OFFER' => ['call_to_action']];

    public function changes(Item $item, ?array $row): array
    {
        $before = $item->intent->creates() ? null : PostContent::of($row);
        $after = match ($item->intent->action) {
            ActionName::POST_CREATE => $this->created($item, $row),
            ActionName::POST_DELETE => null,
            default => $this->edited($item, $before, $item->intent->request()),
        };

        return [['field' => 'post', 'before' => $before, 'after' => $after]];
    }

    public function valueSince(array $made, Intent $intent, ?array $row): ?array
    {
        return $intent->creates() ? null : PostContent::of($row);
    }

    public function subject(array $row): ?array
    {
        return isset($row['id'])
            ? ['post_id' => (int) $row['id'], 'state' => $row['state']]
                + ['create_time' => Json::time($row['create_time'])]
            : null;
    }

    public function restoring(array $change): array
    {
        if ($change['before'] !== null) {
            return $change;
        }
        $post = $change['after'];
        if (!isset($post['summary'], self::FORBIDDEN[$post['topic_type'] ?? ''])) {
            throw ItemFailed::because(Reason::NOT_REVERSIBLE);
        }
        $change['after'] = PostContent::isOverdue($post) ? Arr::except($post, 'scheduled_time') : $post;

        return $change;
    }

    public function slotOfRow(string $action, array $row): string
    {
        $id = $action === ActionName::POST_CREATE ? $row['location_id'] : $row['id'];

        return "{$row['location_id']} $id";
    }

    /**
     * @param array<string, mixed>|null $newest the location's newest post
     * @return array<string, mixed>
     */
    private function created(Item $item, ?array $newest): array
    {
        $request = $item->intent->request();
        if (PostContent::isOverdue($request['post'])) {
            throw ItemFailed::because(Reason::NOT_APPLICABLE);
        }
        if ($newest !== null && CarbonImmutable::parse(Json::time($newest['create_time']))->addHour()->isFuture()) {
            $item->warning = Reason::RECENT_POST;
        }
        if (!isset($request['is_filled'])) {
            $request = (new Placeholders($item->location))->fill(PostCreate::class, $request);
        }
        $post = PostContent::of($request['post']);
        foreach ($request['edits'] ?? [] as $edit) {
            try {
                $post = $this->edited($item, $post, $edit);
            } catch (ItemFailed) {
                // The edit would have skipped this post, had it been sent in time.
                continue;
            }
        }

        return $post;
    }

    /**
     * @param array<string, mixed> $post
     * @param array<string, mixed> $edit
     * @return array<string, mixed>
     */
    private function edited(Item $item, array $post, array $edit): array
    {
        $request = (new Placeholders($item->location))->fill(PostUpdate::class, $edit);
        $edited = isset($request['replace'])
            ? $this->replaced($post, $request['replace']['find'], $request['replace']['with'])
            : $this->changed($post, $request['changes']);
        Placeholders::check(PostCreate::class, ['post' => $edited]);

        return PostContent::of($edited);
    }

    /**
     * @param array<string, mixed> $post
     * @return array<string, mixed>
     */
    private function replaced(array $post, string $find, string $with): array
    {
        $paths = array_filter(self::REPLACED_IN, fn (string $at): bool => str_contains(data_get($post, $at, ''), $find))
            ?: throw ItemFailed::because(Reason::NO_MATCH);
        foreach ($paths as $path) {
            data_set($post, $path, str_replace($find, $with, data_get($post, $path)));
        }
        $title = $post['event']['title'] ?? 'none';
        $isBroken = blank($post['summary'] ?? 'none') || blank($title) || strpbrk($title, "\t\r\n") !== false;

        return $isBroken ? throw ItemFailed::because(Reason::NOT_APPLICABLE) : $post;
    }

    /**
     * @param array<string, mixed> $post
     * @param array<string, mixed> $changes
     * @return array<string, mixed>
     */
    private function changed(array $post, array $changes): array
    {
        $forbidden = self::FORBIDDEN[$post['topic_type'] ?? ''] ?? self::FORBIDDEN['STANDARD'];

        return Arr::hasAny($changes, $forbidden) ? throw ItemFailed::because(Reason::NOT_APPLICABLE) : $changes + $post;
    }
}
