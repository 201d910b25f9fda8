<?php

declare(strict_types=1);

namespace Variants;

use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\LocationGet;

final class WrongType extends Wrapper
{
    public function locationGet(LocationGet $input, Call $call): array
    {
        return ['latlng' => ['latitude' => 'north', 'longitude' => 139.7]] + $this->sound->locationGet($input, $call);
    }
}
