<?php

declare(strict_types=1);

namespace Mappy\Mcp\Writes;

use Illuminate\Support\Str;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Planning\Bindings;
use Mappy\Mcp\ToolInput;
use ReflectionMethod;

/** Chooses how a write is served. The application's own methods come before its actions. */
final class Router
{
    /** @param class-string<ToolInput> $tool */
    public function writeFor(string $tool): Write
    {
        return match (true) {
            $this->hasOwnMethods($tool) => new MethodWrite(),
            // Retry and undo may make any action, and find out from their items which they need.
            array_filter($tool::ACTIONS, [Bindings::class, 'has']) !== [] => new ActionWrite(),
            default => throw new ContractError(ErrorCode::NOT_IMPLEMENTED),
        };
    }

    /** @param class-string<ToolInput> $tool */
    private function hasOwnMethods(string $tool): bool
    {
        $method = $tool::METHOD . 'Preview';
        if (!method_exists($tool::DOMAIN, $method) || !app()->bound($tool::DOMAIN)) {
            return false;
        }
        $pending = Str::replaceLast('\\', '\\Pending', $tool::DOMAIN);
        $file = fn (object|string $owner): string => (new ReflectionMethod($owner, $method))->getFileName();
        $domain = app($tool::DOMAIN);

        // A decorator may pass its calls on with __call.
        return method_exists($domain, $method) ? $file($domain) !== $file($pending) : is_callable([$domain, $method]);
    }
}
