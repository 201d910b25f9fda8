<?php

declare(strict_types=1);

namespace Mappy\Mcp;

use Illuminate\Support\Collection;

/**
 * What a write would do. The user approves this, and the package holds the write to it: each change, skip and
 * location that it shows is part of the state of an object.
 */
final class Preview
{
    /** @var array<int, string> titles by id */
    private array $locations = [];

    /** @var array<string, string> hashes of what touches() was given, by key */
    private array $touched = [];

    /** The object that the next lines are about. */
    private ?string $current = null;

    /** @var list<PreviewLine> */
    private array $lines = [];

    /** @var array<string, int> how often each line has been given for a location */
    private array $repeats = [];

    /** @var list<array{location_id?: int, warning: string}> */
    private array $warnings = [];

    /** @param string $summary what activity.list will say of the write, such as the start of a post */
    public function __construct(public string $summary)
    {
    }

    /** A hash of the values that must not change between approval and the write. */
    public static function state(mixed $before): string
    {
        return hash('sha256', json_encode($before, JSON_INVALID_UTF8_SUBSTITUTE | JSON_THROW_ON_ERROR));
    }

    /** Names a store that the write affects. */
    public function location(int $id, string $title): self
    {
        $this->locations[$id] = $title;

        return $this;
    }

    /**
     * Names an object that the write touches. The changes and skips that follow are about it.
     *
     * @param string $key such as `review:3`, `post:12` or `location:7`
     * @param mixed $before values that the approval depends on although the preview does not show them
     */
    public function touches(string $key, mixed $before = null): self
    {
        $this->touched[$key] = self::state([$this->touched[$key] ?? null, $before]);
        $this->current = $key;

        return $this;
    }

    /** Adds a line to the approval page, unless before and after are equal. Stores with an equal change share one. */
    public function change(?int $locationId, string $field, mixed $before, mixed $after): self
    {
        $kind = $this->canonical($before) === $this->canonical($after) ? PreviewLine::UNCHANGED : PreviewLine::CHANGE;

        return $this->add($kind, $locationId, ['field' => $field, 'before' => $before, 'after' => $after]);
    }

    /**
     * Says that the write leaves the object alone. A batch's item for it fails with this reason, and is not sent.
     *
     * @param string $errorCode such as REPLY_EXISTS
     */
    public function skip(?int $locationId, string $errorCode, string $message): self
    {
        return $this->warn($message, $locationId)
            ->add(PreviewLine::SKIP, $locationId, ['error_code' => $errorCode, 'message' => $message]);
    }

    /** A caution. It may come or go without making an approval stale, so it must not say what the write does. */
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
        [$now, $then] = [$this->states(), array_column($expected, 'state', 'key')];

        return array_keys(array_diff_assoc($now, $then) + array_diff_assoc($then, $now));
    }

    /**
     * The lines about a location, or about one object in it.
     *
     * @return Collection<int, PreviewLine>
     */
    public function linesOf(int $locationId, ?string $key): Collection
    {
        return collect($this->lines)->filter(
            fn (PreviewLine $line): bool => $line->locationId === $locationId && ($key === null || $key === $line->key),
        );
    }

    /** The state of that part. It is the same in a preview of the part alone. */
    public function stateOf(int $locationId, ?string $key): string
    {
        return $this->objectState($key ?? "location:$locationId", $this->linesOf($locationId, $key));
    }

    /** @return array<string, mixed> */
    public function answer(Account $account): array
    {
        $changes = collect($this->lines)->where('kind', PreviewLine::CHANGE)
            ->groupBy(fn (PreviewLine $line): string => "$line->hash $line->repeat")
            ->map(fn (Collection $equal): array => ['location_ids' => $equal->pluck('locationId')->filter()->values()]
                + $equal[0]->content);

        return [
            'would_execute' => $changes->isNotEmpty(),
            'account' => ['id' => $account->id, 'name' => $account->name],
            'target_locations' => collect($this->locations)->sortKeys()
                ->map(fn (string $title, int $id): array => ['id' => $id, 'title' => $title])->values(),
            'validation_warnings' => $this->warnings,
            'changes' => $changes->values(),
            'objects' => collect($this->states())
                ->map(fn (string $state, string $key): array => ['key' => $key, 'state' => $state])->values(),
        ];
    }

    /** @param array<string, mixed> $content */
    private function add(string $kind, ?int $locationId, array $content): self
    {
        // A repeat within one location stays a line of its own, so that it shows.
        $hash = self::state($this->canonical($content));
        $repeat = $this->repeats["$locationId $hash"] = ($this->repeats["$locationId $hash"] ?? -1) + 1;

        // A line without an object is an object itself, so that it is bound and counts towards confirmation.
        $isOrphan = $this->current === null
            || (str_starts_with($this->current, 'location:') && $this->current !== "location:$locationId");
        $key = $isOrphan ? 'change:' . substr(self::state([$locationId, $hash, $repeat]), 0, 16) : $this->current;
        $this->lines[] = new PreviewLine($kind, $key, $locationId, $content, $hash, $repeat);
        if ($locationId !== null) {
            $this->locations[$locationId] ??= "#$locationId";
        }

        return $this;
    }

    /** @return array<string, string> by key */
    private function states(): array
    {
        $lines = collect($this->lines);
        $byKey = $lines->groupBy('key');
        $states = [];
        foreach ([...array_keys($this->touched), ...$byKey->keys()] as $key) {
            $states[$key] ??= $this->objectState((string) $key, $byKey[$key] ?? collect());
        }
        foreach (array_diff($this->locationIds(), $lines->pluck('locationId')->all()) as $id) {
            $states["location:$id"] = self::state([$states["location:$id"] ?? null, $this->locations[$id]]);
        }

        return $states;
    }

    /** @param Collection<int, PreviewLine> $lines in any order, as a query may give them */
    private function objectState(string $key, Collection $lines): string
    {
        $shown = $lines->map(fn (PreviewLine $line): string
            => self::state([$line->locationId, $this->locations[$line->locationId ?? 0] ?? null, $line->hash]));

        return self::state([$this->touched[$key] ?? null, $shown->sort(SORT_STRING)->values()]);
    }

    /** A value as JSON shows it, with each object's keys in order. */
    private function canonical(mixed $value): mixed
    {
        $sort = function (mixed $value) use (&$sort): mixed {
            return is_array($value) ? collect($value)->sortKeys()->map($sort)->all() : $value;
        };

        return $sort(json_decode(json_encode($value, JSON_INVALID_UTF8_SUBSTITUTE | JSON_THROW_ON_ERROR), true));
    }
}
