<?php

declare(strict_types=1);

namespace Mappy\Mcp\Actions;

/** What previews, placeholders and the address selector need of a location. */
final class Location
{
    /**
     * @param string $name Google's resource name. If it changes, a change that was approved is not sent
     * @param bool $isRefusedByGoogle whether Google has lately been refusing writes to it
     */
    public function __construct(
        public int $id,
        public string $name,
        public string $title,
        public ?string $code = null,
        public ?string $address = null,
        public ?string $website = null,
        public bool $isRefusedByGoogle = false,
    ) {
    }
}
