<?php

declare(strict_types=1);

namespace Mappy\Mcp;

use Carbon\CarbonImmutable;

/** Whole local days, written `Y-m-d`, with both ends included. */
final class Days
{
    public function __construct(public string $since, public string $until)
    {
    }

    /**
     * A period and the one that it is compared with, cut to the same number of days where the data ends
     * early, so that Google's lag never reads as a fall.
     *
     * @param string|null $dataThrough the last day that has data
     * @return array{self, self}|null null when the period has no data yet, and so no comparison
     */
    public static function comparable(self $period, self $previous, ?string $dataThrough): ?array
    {
        if ($dataThrough === null || $dataThrough < $period->since) {
            return null;
        }
        if ($dataThrough >= $period->until) {
            return [$period, $previous];
        }
        $days = min((new self($period->since, $dataThrough))->count(), $previous->count());

        return [$period->first($days), $previous->first($days)];
    }

    /** @return array{string, string} for whereBetween on a DATE column */
    public function dates(): array
    {
        return [$this->since, $this->until];
    }

    /** @return array{CarbonImmutable, CarbonImmutable} for whereBetween on a DATETIME column */
    public function instants(): array
    {
        $zone = config('mappy-mcp.time_zone');

        return [
            CarbonImmutable::parse($this->since, $zone)->tz(config('app.timezone')),
            CarbonImmutable::parse($this->until, $zone)->endOfDay()->tz(config('app.timezone')),
        ];
    }

    private function count(): int
    {
        return (int) CarbonImmutable::parse($this->since, 'UTC')->diffInDays("{$this->until} UTC") + 1;
    }

    private function first(int $days): self
    {
        return new self($this->since, CarbonImmutable::parse($this->since, 'UTC')->addDays($days - 1)->toDateString());
    }
}
