<?php

declare(strict_types=1);

namespace Variants;

/** A domain of the example, with whichever methods a subclass spoils. */
abstract class Wrapper
{
    public function __construct(protected object $sound)
    {
    }

    public function __call(string $method, array $arguments): mixed
    {
        return $this->sound->$method(...$arguments);
    }
}
