<?php

declare(strict_types=1);

namespace App\Mcp\Actions;

use App\Google\BusinessProfile;
use App\Models\Location;
use Mappy\Mcp\Actions;
use Mappy\Mcp\Actions\Change;

final class UpdateListing implements Actions\UpdateListing
{
    public function __construct(private BusinessProfile $google)
    {
    }

    public function read(array $ids): iterable
    {
        $columns = ['id', 'phone_numbers', 'website_uri', 'description', 'regular_hours', 'special_hours'];

        return Location::query()->select($columns)->whereKey($ids)->lockForUpdate()->cursor()->map->toArray();
    }

    public function send(Change $change): array
    {
        $this->google->patch($change->location->name, $change->value);

        // A real client takes this from Google's answer.
        return ['pending_review' => isset($change->value['description'])];
    }

    public function lookUp(Change $change): ?array
    {
        return $this->google->has($change->location->name, $change->value) ? [] : null;
    }

    public function record(Change $change, mixed $receipt): ?int
    {
        Location::query()->findOrFail($change->location->id)->forceFill($change->value)->save();

        return null;
    }
}
