<?php

declare(strict_types=1);

namespace Variants;

use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Preview;

/** Stands in for any domain, and sends back the typed input that reached it, in an error's details. */
final class Recorder
{
    public function __call(string $method, array $arguments): Preview
    {
        [$input, $call] = $arguments;
        if ($call->operationId !== null && str_ends_with($method, 'Preview')) {
            return new Preview('');
        }
        // Loading the interface proves that it is valid PHP and has the method.
        $declared = method_exists($input::DOMAIN, $method);

        throw new ContractError(ErrorCode::NOT_FOUND, [
            'method' => $declared ? $method : null,
            'input' => json_encode($input),
        ]);
    }
}
