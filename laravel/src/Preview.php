<?php

declare(strict_types=1);

namespace Mappy\Mcp;

/** What a write would do. The user approves this, and the package holds the write to it. */
final class Preview
{
    /** @var array<int, string> titles by id */
    private array $locations = [];

    /** @var array<string, string> states by key */
    private array $objects = [];

    /** @var array<string, array{location_ids: list<int>, field: string, before: mixed, after: mixed}> */
    private array $changes = [];

    /** @var list<array{location_id?: int, warning: string}> */
    private array $warnings = [];

    /** @param string $summary what activity.list will say of the write, such as the start of a post */
    public function __construct(public string $summary)
    {
    }

    /** A hash of the values that must not change between approval and the write. */
    public static function state(mixed $before): string
    {
        return hash('sha256', json_encode($before, JSON_THROW_ON_ERROR));
    }

    /** Names a store that the write affects. */
    public function location(int $id, string $title): self
    {
        $this->locations[$id] = $title;

        return $this;
    }

    /**
     * Names an object that the write touches.
     *
     * @param string $key such as `review:3` or `location:7`
     * @param mixed $before its values that the approval depends on; if they change, the write is PREVIEW_STALE
     */
    public function touches(string $key, mixed $before = null): self
    {
        $this->objects[$key] = self::state($before);

        return $this;
    }

    /** Adds a line to the approval page. Stores with an equal change share one. */
    public function change(?int $locationId, string $field, mixed $before, mixed $after): self
    {
        $change = ['field' => $field, 'before' => $before, 'after' => $after];
        $group = self::state($change);
        $ids = [...($this->changes[$group]['location_ids'] ?? []), ...(array) $locationId];
        $this->changes[$group] = ['location_ids' => array_values(array_unique($ids))] + $change;

        return $this;
    }

    public function warn(string $warning, ?int $locationId = null): self
    {
        $this->warnings[] = ($locationId === null ? [] : ['location_id' => $locationId]) + ['warning' => $warning];

        return $this;
    }

    /** @return list<int> */
    public function locationIds(): array
    {
        return array_keys($this->locations);
    }

    /**
     * The keys of the objects that have appeared, gone or changed since an earlier preview.
     *
     * @param list<array{key: string, state: string}> $expected
     * @return list<string>
     */
    public function changedSince(array $expected): array
    {
        $then = array_column($expected, 'state', 'key');

        return array_keys(array_diff_assoc($this->objects, $then) + array_diff_assoc($then, $this->objects));
    }

    /** @return array<string, mixed> */
    public function answer(Account $account): array
    {
        return [
            'would_execute' => true,
            'account' => ['id' => $account->id, 'name' => $account->name],
            'target_locations' => collect($this->locations)->sortKeys()
                ->map(fn (string $title, int $id): array => ['id' => $id, 'title' => $title])->values(),
            'validation_warnings' => $this->warnings,
            'changes' => array_values($this->changes),
            'objects' => collect($this->objects)
                ->map(fn (string $state, string $key): array => ['key' => $key, 'state' => $state])->values(),
        ];
    }
}
