<?php

declare(strict_types=1);

namespace Variants;

use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\TakesLaterFields;

/** Stands in for any domain and any write, and sends back the typed input that reached it, in an error's details. */
final class Recorder implements TakesLaterFields
{
    public function laterFields(): array
    {
        $tool = request()->route()->defaults['input'];

        return [$tool::TOOL => array_keys($tool::LATER_FIELDS)];
    }

    public function writeFor(): self
    {
        return $this;
    }

    public function __call(string $method, array $arguments): void
    {
        $input = collect($arguments)->whereInstanceOf(Call::class)->first()->input;
        // Loading the interface proves that it is valid PHP. Only actions may serve a tool that it lacks.
        $isServed = method_exists($input::DOMAIN, $input::METHOD) || $input::ACTIONS !== [];

        throw new ContractError(ErrorCode::NOT_FOUND, [
            'method' => $isServed ? $method : null,
            'input' => json_encode($input),
        ]);
    }
}
