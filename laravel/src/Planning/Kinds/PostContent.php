<?php

declare(strict_types=1);

namespace Mappy\Mcp\Planning\Kinds;

use Carbon\CarbonImmutable;
use Mappy\Mcp\Json;

/** A post in the shape that post.create takes. */
final class PostContent
{
    private const FIELDS = [
        'summary', 'topic_type', 'event.title', 'event.start_time', 'event.end_time', 'offer.coupon_code',
        'offer.redeem_online_url', 'offer.terms_conditions', 'call_to_action.action_type', 'call_to_action.url',
        'media_urls', 'scheduled_time',
    ];

    /**
     * @param array<string, mixed> $post as it was asked for, or a row of post.list
     * @return array<string, mixed> its fields in one order, without the empty ones
     */
    public static function of(array $post): array
    {
        $content = [];
        foreach (self::FIELDS as $path) {
            $value = data_get($post, $path);
            if (!in_array($value, [null, '', []], true)) {
                data_set($content, $path, str_ends_with($path, '_time') ? Json::time($value) : $value);
            }
        }

        return $content;
    }

    /** @param array<string, mixed> $post */
    public static function isOverdue(array $post): bool
    {
        return isset($post['scheduled_time']) && CarbonImmutable::parse($post['scheduled_time'])->isPast();
    }
}
