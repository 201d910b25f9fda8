<?php

declare(strict_types=1);

namespace App\Mcp;

use App\Models;
use Mappy\Mcp\Account;
use Mappy\Mcp\Actions\Directory;
use Mappy\Mcp\Actions\Location;

final class MappyDirectory implements Directory
{
    public function __construct(private MappyTenancy $tenancy)
    {
    }

    public function locations(array $ids): iterable
    {
        return Models\Location::query()->whereKey($ids)
            ->select('id', 'name', 'title', 'store_code', 'address', 'website_uri', 'is_refused_by_google')
            ->cursor()->map(fn (Models\Location $location): Location => new Location(
                id: $location->id,
                name: $location->name,
                title: $location->title,
                code: $location->store_code,
                address: $location->address,
                website: $location->website_uri,
                isRefusedByGoogle: (bool) $location->is_refused_by_google,
            ));
    }

    public function userIds(Account $principal): ?array
    {
        $isSupervisor = $principal->isAdmin() && Models\Admin::query()->findOrFail($principal->id)->is_supervisor;

        return $isSupervisor ? null : $this->tenancy->usersInReach($principal)->pluck('id')->all();
    }
}
