<?php

declare(strict_types=1);

namespace App\Mcp\Actions;

use App\Google\BusinessProfile;
use App\Models\Location;
use Mappy\Mcp\Actions;
use Mappy\Mcp\Actions\Change;

final class UpdateListing implements Actions\UpdateListing
{
    /** A real application keeps what Google lists for each category. */
    private const ATTRIBUTE_OPTIONS = [
        ['id' => 'has_parking_lot_free', 'name' => '無料駐車場', 'choices' => ['YES', 'NO']],
        ['id' => 'url_appointment', 'name' => '予約のリンク', 'choices' => null],
        ['id' => 'wi_fi', 'name' => 'Wi-Fi', 'choices' => ['free_wi_fi', 'paid_wi_fi']],
    ];

    public function __construct(private BusinessProfile $google)
    {
    }

    public function read(array $ids): iterable
    {
        $columns = ['id', 'phone_numbers', 'website_uri', 'description', 'regular_hours', 'special_hours'];

        return Location::query()->select([...$columns, 'open_status', 'google_attributes'])
            ->whereKey($ids)->lockForUpdate()->cursor()
            ->map(fn (Location $location): array => $location->only([...$columns, 'open_status']) + [
                'attributes' => $location->google_attributes ?? [],
                'attribute_options' => self::ATTRIBUTE_OPTIONS,
            ]);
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
        // Eloquent has a use of its own for the name `attributes`.
        $columns = str_replace('attributes', 'google_attributes', array_keys($change->value));
        $values = array_combine($columns, $change->value);
        Location::query()->findOrFail($change->location->id)->forceFill($values)->save();

        return null;
    }
}
