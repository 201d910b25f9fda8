<?php

declare(strict_types=1);

namespace Variants;

use Illuminate\Foundation\Http\Events\RequestHandled;
use Illuminate\Support\Facades\DB;
use Illuminate\Support\Facades\Event;

/** Says in each answer's headers what it cost. */
final class Meter
{
    private int $queries = 0;

    public function attach(): void
    {
        DB::listen(fn (): int => $this->queries++);
        Event::listen(function (RequestHandled $handled): void {
            $seconds = microtime(true) - $handled->request->server('REQUEST_TIME_FLOAT');
            $cost = sprintf('%d queries, %d MB, %.2f s', $this->queries, memory_get_peak_usage() >> 20, $seconds);
            $handled->response->headers->add(['X-Queries' => $this->queries, 'X-Cost' => $cost]);
        });
    }
}
