<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Illuminate\Validation\Rule;
use Mappy\Mcp\Generated\Tools\MediaTools;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Check;
use Mappy\Mcp\Validation\Text;

/**
 * URL の写真や動画を店舗に追加します。
 * Adds photos or videos to stores by URL.
 */
final class MediaUpload extends ToolInput
{
    public const TOOL = 'media.upload';
    public const SCOPES = ['mappy:media:write'];
    public const DOMAIN = MediaTools::class;
    public const METHOD = 'mediaUpload';

    /**
     * 対象の店舗 ID / Store ids from location_list
     *
     * @var list<int>
     */
    public array $location_ids;

    /**
     * 各店舗に追加するファイル / Files
     *
     * @var list<MediaUpload\MediaFields>
     */
    public array $media;

    /** 対象アカウント（省略時は自分） / Account to act for; default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->location_ids = array_map(fn (mixed $item): int => (int) $item, $values['location_ids']);
        $this->media = array_map(fn (mixed $item): MediaUpload\MediaFields => new MediaUpload\MediaFields($item), $values['media']);
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['location_ids', 'media', 'user_id'], ['location_ids', 'media']),
            ],
            'input.location_ids' => ['bail', Check::list(), 'min:1', 'max:100', Check::unique()],
            'input.location_ids.*' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.media' => ['bail', Check::list(), 'min:1', 'max:10'],
            'input.media.*' => [
                'bail',
                Check::object(['source_url', 'category', 'media_format', 'description'], ['source_url', 'category', 'media_format']),
            ],
            'input.media.*.source_url' => ['bail', 'string', Check::uri(), Check::matches('^https://')],
            'input.media.*.category' => ['bail', 'string', Rule::in(['COVER', 'PROFILE', 'LOGO', 'EXTERIOR', 'INTERIOR', 'PRODUCT', 'AT_WORK', 'FOOD_AND_DRINK', 'MENU', 'COMMON_AREA', 'ROOMS', 'TEAMS', 'ADDITIONAL'])],
            'input.media.*.media_format' => ['bail', 'string', Rule::in(['PHOTO', 'VIDEO'])],
            'input.media.*.description' => ['bail', 'string', Text::lines()],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
