<?php

declare(strict_types=1);

namespace Mappy\Mcp\Writes;

use Mappy\Mcp\Call;

/** A way to serve a write: by the application's actions, or by its own pair of methods. */
interface Write
{
    /** @return array<string, mixed> */
    public function preview(Call $call): array;

    /**
     * Runs in the transaction that has claimed the call's operation id.
     *
     * @param array<string, mixed> $body the request, whose `items` or `expected` are what was approved
     */
    public function execute(Call $call, array $body): mixed;
}
