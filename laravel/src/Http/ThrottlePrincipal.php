<?php

declare(strict_types=1);

namespace Mappy\Mcp\Http;

use Closure;
use Illuminate\Cache\RateLimiter;
use Illuminate\Http\Request;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Symfony\Component\HttpFoundation\Response;

/** Counts requests by principal, so that one busy tenant does not use up everyone's allowance. */
final class ThrottlePrincipal
{
    public function __construct(private RateLimiter $limiter)
    {
    }

    public function handle(Request $request, Closure $next): Response
    {
        $key = 'mappy-mcp:' . Assertion::of($request)->subject;
        if ($this->limiter->tooManyAttempts($key, (int) config('mappy-mcp.requests_per_minute'))) {
            $wait = max(1, $this->limiter->availableIn($key));
            $refusal = new ContractError(ErrorCode::RATE_LIMITED, ['retry_after_seconds' => $wait]);

            return $refusal->render()->header('Retry-After', (string) $wait);
        }
        $this->limiter->hit($key, 60);

        return $next($request);
    }
}
