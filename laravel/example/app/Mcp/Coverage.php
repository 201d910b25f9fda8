<?php

declare(strict_types=1);

namespace App\Mcp;

use App\Models\Location;
use Illuminate\Database\Query\Builder;
use Illuminate\Support\Collection;

/** How far the stores' insights or ranks reach, and which stores lag behind the others. */
final class Coverage
{
    private const MAX_NAMED = 50;

    /** The last day that any of the stores has. */
    public ?string $dataThrough;

    /** @var Collection<int, string> by store */
    private Collection $newest;

    /**
     * @param Builder $rows all of the stores' measurements
     * @param string $column their local date or time
     */
    public function __construct(private Builder $rows, private string $column)
    {
        $this->newest = $this->lastDays(clone $rows);
        $this->dataThrough = $this->newest->max();
    }

    /**
     * The answer's `data_through`, and its `lagging` if a store's data stops before that and before `$until`.
     *
     * @param list<int>|null $expected the stores that should have data; by default those that have ever had any
     * @return array{data_through: string|null, lagging?: array{count: int, locations: Collection}}
     */
    public function fields(string $until, ?array $expected = null): array
    {
        $end = min($until, $this->dataThrough ?? $until);
        $upToEnd = (clone $this->rows)->whereRaw("$this->column < ? + interval 1 day", [$end]);
        // A store whose data begins only after the period does not lag.
        $lastDays = $this->lastDays($upToEnd)->union($this->newest);
        $late = Location::query()->whereKey($expected ?? $lastDays->keys()->all())->orderBy('id')->get(['id', 'title'])
            ->map(fn (Location $location): array => [
                'location_id' => $location->id,
                'location_title' => $location->title,
                'data_through' => $lastDays->get($location->id),
            ])
            ->filter(fn (array $row): bool => $row['data_through'] === null || $row['data_through'] < $end)
            ->sortBy('data_through')->values();
        $lagging = ['count' => $late->count(), 'locations' => $late->take(self::MAX_NAMED)];

        return ['data_through' => $this->dataThrough] + ($late->isEmpty() ? [] : ['lagging' => $lagging]);
    }

    /** @return Collection<int, string> by store */
    private function lastDays(Builder $rows): Collection
    {
        return $rows->groupBy('location_id')->selectRaw("location_id, date(max($this->column)) as day")
            ->pluck('day', 'location_id');
    }
}
