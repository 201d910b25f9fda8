<?php

declare(strict_types=1);

namespace Mappy\Mcp\Planning\Kinds;

use Mappy\Mcp\Generated\ActionName;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Inputs\MediaUpload;
use Mappy\Mcp\Json;
use Mappy\Mcp\Operations\ItemFailed;
use Mappy\Mcp\Planning\Intent;
use Mappy\Mcp\Planning\Item;
use Mappy\Mcp\Planning\Placeholders;

/** A request is `{file}`. */
final class Media extends Kind
{
    /** A location has one photo of each. */
    public const SINGLE = ['COVER', 'PROFILE'];

    public function changes(Item $item, ?array $row): array
    {
        if (!$item->intent->creates()) {
            return $row['source'] === 'owner'
                ? [['field' => 'media', 'before' => $this->file($row), 'after' => null]]
                : throw new ItemFailed(ErrorCode::CUSTOMER_MEDIA, '');
        }
        $request = ['media' => [$item->intent->request()['file']]];
        $filled = (new Placeholders($item->location))->fill(MediaUpload::class, $request)['media'][0];

        return [['field' => 'media', 'before' => $this->file($row), 'after' => $this->file($filled)]];
    }

    /** A photo cannot be edited, and Google gives it a link of its own, so only its id says that it is the same. */
    public function valueSince(array $made, Intent $intent, ?array $row): ?array
    {
        return $row !== null && (int) $row['id'] === $intent->objectId ? $made['after'] : $this->file($row);
    }

    public function subject(array $row): array
    {
        return ['media_id' => (int) $row['id'], 'create_time' => Json::time($row['create_time'])];
    }

    public function slotOf(Intent $intent): string
    {
        if (!$intent->creates()) {
            return parent::slotOf($intent);
        }
        $request = $intent->request();
        $category = ($request['file'] ?? $request['reverses'][0]['before'])['category'] ?? null;

        return in_array($category, self::SINGLE, true) ? "$intent->locationId $category" : 'replaces none';
    }

    public function slotOfRow(string $action, array $row): string
    {
        return "{$row['location_id']} " . ($action === ActionName::MEDIA_ADD ? $row['category'] : $row['id']);
    }

    /**
     * @param array<string, mixed>|null $media a file as it was asked for, or a row
     * @return array<string, string>|null
     */
    private function file(?array $media): ?array
    {
        return $media === null ? null : array_filter([
            'source_url' => $media['source_url'] ?? $media['url'],
            'category' => $media['category'],
            'media_format' => $media['media_format'],
            'description' => $media['description'] ?? null,
        ], 'is_string');
    }
}
