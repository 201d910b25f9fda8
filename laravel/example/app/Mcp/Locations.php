<?php

declare(strict_types=1);

namespace App\Mcp;

use App\Models\Location;
use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\LocationGet;
use Mappy\Mcp\Generated\Inputs\LocationList;
use Mappy\Mcp\Generated\Tools\LocationTools;
use Mappy\Mcp\Generated\Tools\PendingLocationTools;
use Mappy\Mcp\Page;
use Mappy\Mcp\Search;
use Mappy\Mcp\TakesLaterFields;

final class Locations implements LocationTools, TakesLaterFields
{
    use PendingLocationTools;

    private const SHARED = ['id', 'name', 'title', 'address', 'store_code', 'primary_category', 'data_source'];

    private const DETAILS = ['phone_numbers', 'website_uri', 'description', 'regular_hours'];

    public function laterFields(): array
    {
        return ['location.list' => ['fields', 'all_accounts']];
    }

    public function locationList(LocationList $input, Call $call): Page
    {
        $columns = [...self::SHARED, 'new_review_uri', ...($input->fields ?? [])];
        $locations = Location::query()->select($columns)->whereKey($call->locationIds());
        if ($input->store_code !== null) {
            $codes = (clone $locations)->select('id', 'store_code')->pluck('store_code', 'id');
            $same = $codes->filter(fn (?string $code) => Search::equals($input->store_code, $code));
            $locations->whereKey($same->keys());
        }
        if ($input->q !== null) {
            $titles = (clone $locations)->select('id', 'title')->pluck('title', 'id');
            $locations->whereKey($titles->filter(fn (string $title) => Search::contains($input->q, $title))->keys());
        }

        return Page::fetch($locations, ['id' => 'asc'], $input->cursor, $input->limit)
            ->map(fn (Location $location): array => $location->only($columns) + $call->owner($location->id));
    }

    public function locationGet(LocationGet $input, Call $call): array
    {
        // The package has already refused a location_id that is out of reach.
        $location = Location::query()->findOrFail($input->location_id);
        $details = ['categories', ...self::DETAILS, 'special_hours', 'open_status'];

        return $location->only([...self::SHARED, ...$details])
            + ['attributes' => $location->google_attributes ?? []]
            + ['latlng' => $location->latitude === null ? null : $location->only('latitude', 'longitude')]
            + ($input->include_raw ? ['raw' => $location->raw_json] : []);
    }
}
