<?php

declare(strict_types=1);

namespace Mappy\Mcp\Planning\Kinds;

use Mappy\Mcp\Generated\ActionName;
use Mappy\Mcp\Generated\Inputs\ReviewReply;
use Mappy\Mcp\Generated\Reason;
use Mappy\Mcp\Json;
use Mappy\Mcp\Operations\ItemFailed;
use Mappy\Mcp\Planning\Intent;
use Mappy\Mcp\Planning\Item;
use Mappy\Mcp\Planning\Placeholders;

/** A request is `{reply, overwrite}`. */
final class Reply extends Kind
{
    public function changes(Item $item, ?array $row): array
    {
        if ($item->intent->action === ActionName::REPLY_DELETE) {
            $before = $row['reply_comment'] ?? throw ItemFailed::because(Reason::NOT_FOUND);

            return [['field' => 'reply', 'before' => $before, 'after' => null]];
        }
        $request = $item->intent->request();
        // A reply that Google rejected is not public, so its review still waits for one.
        $before = ($row['reply_state'] ?? null) === 'REJECTED' ? null : $row['reply_comment'];
        if ($before !== null && !$request['overwrite']) {
            throw ItemFailed::because(Reason::REPLY_EXISTS);
        }
        $filled = (new Placeholders($item->location, $row['reviewer_name']))->fill(ReviewReply::class, $request);

        return [['field' => 'reply', 'before' => $before, 'after' => $filled['reply']]];
    }

    public function valueSince(array $made, Intent $intent, ?array $row): ?string
    {
        return $row['reply_comment'];
    }

    public function subject(array $row): array
    {
        return [
            'review_id' => (int) $row['id'],
            'reviewer_name' => $row['reviewer_name'],
            'rating' => isset($row['rating']) ? (int) $row['rating'] : null,
            'comment' => $row['comment'],
            'create_time' => Json::time($row['create_time']),
        ];
    }
}
