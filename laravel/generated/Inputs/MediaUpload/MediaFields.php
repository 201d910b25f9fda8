<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs\MediaUpload;

use Mappy\Mcp\Input;

final class MediaFields extends Input
{
    /** Google が取得できる公開 URL / Public URL */
    public string $source_url;

    /**
     * カテゴリ。COVER と PROFILE は現在のものと置き換わります / COVER and PROFILE replace the old
     *
     * @var 'COVER'|'PROFILE'|'LOGO'|'EXTERIOR'|'INTERIOR'|'PRODUCT'|'AT_WORK'|'FOOD_AND_DRINK'|'MENU'|'COMMON_AREA'|'ROOMS'|'TEAMS'|'ADDITIONAL'
     */
    public string $category;

    /**
     * 写真か動画か / Format
     *
     * @var 'PHOTO'|'VIDEO'
     */
    public string $media_format;

    /** 説明 / Caption */
    public ?string $description;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->source_url = $values['source_url'];
        $this->category = $values['category'];
        $this->media_format = $values['media_format'];
        $this->description = isset($values['description']) ? $values['description'] : null;
    }
}
