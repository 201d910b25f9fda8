<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Mappy\Mcp\Generated\Tools\MediaTools;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Check;

/**
 * 店舗の写真や動画を削除します。
 * Deletes a store's own photo or video.
 */
final class MediaDelete extends ToolInput
{
    public const TOOL = 'media.delete';
    public const SCOPES = ['mappy:media:delete'];
    public const DOMAIN = MediaTools::class;
    public const METHOD = 'mediaDelete';

    public const ACTIONS = ['media.delete'];

    /** メディア ID / Photo or video */
    public int $media_id;

    /** 既定は自分 / Default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->media_id = (int) $values['media_id'];
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['media_id', 'user_id'], ['media_id']),
            ],
            'input.media_id' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
