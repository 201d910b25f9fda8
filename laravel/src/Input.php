<?php

declare(strict_types=1);

namespace Mappy\Mcp;

use Carbon\CarbonImmutable;
use DateTimeInterface;
use JsonSerializable;

/** A validated object of a request. A field that was left out is null. */
abstract class Input implements JsonSerializable
{
    /** The fields that were given, as they were sent. */
    public function jsonSerialize(): object
    {
        $given = array_filter(get_object_vars($this), fn (mixed $value): bool => $value !== null);
        array_walk_recursive($given, function (mixed &$value): void {
            if ($value instanceof DateTimeInterface) {
                $value = Json::time($value);
            }
        });

        return (object) $given;
    }

    /** @return array<string, mixed> the same, as nested arrays */
    public function toArray(): array
    {
        return json_decode(Json::encode($this), true);
    }

    /** In the application's zone, because Laravel binds a time to a query without converting it. */
    protected static function instant(string $time): CarbonImmutable
    {
        return CarbonImmutable::parse($time)->tz(config('app.timezone'));
    }
}
