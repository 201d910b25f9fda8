<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Illuminate\Validation\Rule;
use Mappy\Mcp\Generated\Tools\PostTools;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Across;
use Mappy\Mcp\Validation\Check;
use Mappy\Mcp\Validation\Text;

/**
 * 店舗に投稿を公開・予約します。
 * Publishes or schedules a post in stores.
 */
final class PostCreate extends ToolInput
{
    public const TOOL = 'post.create';
    public const SCOPES = ['mappy:posts:write'];
    public const DOMAIN = PostTools::class;
    public const METHOD = 'postCreate';

    /**
     * 対象の店舗 ID / Store ids from location_list
     *
     * @var list<int>
     */
    public array $location_ids;

    /** 投稿の内容 / Content */
    public PostCreate\PostFields $post;

    /** 対象アカウント（省略時は自分） / Account to act for; default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->location_ids = array_map(fn (mixed $item): int => (int) $item, $values['location_ids']);
        $this->post = new PostCreate\PostFields($values['post']);
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['location_ids', 'post', 'user_id'], ['location_ids', 'post']),
            ],
            'input.location_ids' => ['bail', Check::list(), 'min:1', 'max:100', Check::unique()],
            'input.location_ids.*' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.post' => [
                'bail',
                Check::object(['summary', 'topic_type', 'event', 'offer', 'call_to_action', 'media_urls', 'scheduled_time'], ['summary', 'topic_type']),
                Across::requiresWhen(['field' => 'topic_type', 'in' => ['EVENT', 'OFFER']], ['event']),
                Across::forbidsWhen(['field' => 'topic_type', 'in' => ['STANDARD']], ['event', 'offer']),
                Across::forbidsWhen(['field' => 'topic_type', 'in' => ['EVENT']], ['offer']),
                Across::forbidsWhen(['field' => 'topic_type', 'in' => ['OFFER']], ['call_to_action']),
            ],
            'input.post.summary' => ['bail', 'string', 'min:1', 'max:1500', Text::lines()],
            'input.post.topic_type' => ['bail', 'string', Rule::in(['STANDARD', 'EVENT', 'OFFER'])],
            'input.post.event' => [
                'bail',
                Check::object(['title', 'start_time', 'end_time'], ['title', 'start_time', 'end_time']),
                Across::ordered('start_time', 'end_time'),
            ],
            'input.post.event.title' => ['bail', 'string', 'min:1', 'max:58', Text::line()],
            'input.post.event.start_time' => ['bail', 'string', Check::instant()],
            'input.post.event.end_time' => ['bail', 'string', Check::instant()],
            'input.post.offer' => [
                'bail',
                Check::object(['coupon_code', 'redeem_online_url', 'terms_conditions'], []),
            ],
            'input.post.offer.coupon_code' => ['bail', 'string', Text::line()],
            'input.post.offer.redeem_online_url' => ['bail', 'string', Check::uri(), Check::matches('^https?://')],
            'input.post.offer.terms_conditions' => ['bail', 'string', Text::lines()],
            'input.post.call_to_action' => [
                'bail',
                Check::object(['action_type', 'url'], ['action_type']),
                Across::forbidsWhen(['field' => 'action_type', 'in' => ['CALL']], ['url']),
                Across::requiresWhen(['field' => 'action_type', 'in' => ['BOOK', 'ORDER', 'SHOP', 'LEARN_MORE', 'SIGN_UP']], ['url']),
            ],
            'input.post.call_to_action.action_type' => ['bail', 'string', Rule::in(['BOOK', 'ORDER', 'SHOP', 'LEARN_MORE', 'SIGN_UP', 'CALL'])],
            'input.post.call_to_action.url' => ['bail', 'string', Check::uri(), Check::matches('^https?://')],
            'input.post.media_urls' => ['bail', Check::list()],
            'input.post.media_urls.*' => ['bail', 'string', Check::uri(), Check::matches('^https://')],
            'input.post.scheduled_time' => ['bail', 'string', Check::instant()],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
