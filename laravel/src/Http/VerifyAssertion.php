<?php

declare(strict_types=1);

namespace Mappy\Mcp\Http;

use Closure;
use Illuminate\Http\Request;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Json;
use Symfony\Component\HttpFoundation\Response;

/** Lets through only what the server signed, and keeps its own routes apart from those that it calls for people. */
final class VerifyAssertion
{
    /** @param 'person'|'service' $caller */
    public function handle(Request $request, Closure $next, string $caller): Response
    {
        $assertion = Assertion::verify($request, Setup::secrets());
        if ($assertion === null) {
            return Json::response(['message' => 'Unauthenticated.'], 401);
        }
        // Every route needs it bound, including those that never ask it anything.
        Setup::tenancy();
        if (($assertion->subject === Assertion::SERVICE) !== ($caller === 'service')) {
            throw new ContractError(ErrorCode::INSUFFICIENT_SCOPE);
        }
        $request->attributes->set(Assertion::class, $assertion);

        return $next($request);
    }
}
