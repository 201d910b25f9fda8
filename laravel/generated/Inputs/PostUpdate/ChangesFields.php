<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs\PostUpdate;

use Mappy\Mcp\Input;

final class ChangesFields extends Input
{
    /** 本文 / Text; no phone numbers */
    public ?string $summary;

    /** タイトルと期間（店舗の現地時刻） / Title and local dates */
    public ?ChangesFields\EventFields $event;

    /** 特典の内容 / Coupon */
    public ?ChangesFields\OfferFields $offer;

    /** ボタン / Button */
    public ?ChangesFields\CallToActionFields $call_to_action;

    /**
     * 写真の公開 URL / Photos
     *
     * @var list<string>|null
     */
    public ?array $media_urls;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->summary = isset($values['summary']) ? $values['summary'] : null;
        $this->event = isset($values['event']) ? new ChangesFields\EventFields($values['event']) : null;
        $this->offer = isset($values['offer']) ? new ChangesFields\OfferFields($values['offer']) : null;
        $this->call_to_action = isset($values['call_to_action']) ? new ChangesFields\CallToActionFields($values['call_to_action']) : null;
        $this->media_urls = isset($values['media_urls']) ? array_map(fn (mixed $item): string => $item, $values['media_urls']) : null;
    }
}
