<?php

declare(strict_types=1);

namespace Variants;

use Closure;
use Illuminate\Http\Request;
use Mappy\Mcp\Base64Url;
use Mappy\Mcp\Http\VerifyAssertion;

/** Believes any token's claims, by signing them itself before the real check. */
final class UncheckedSignature
{
    public function handle(Request $request, Closure $next, string $caller): mixed
    {
        $claims = implode('.', array_slice(explode('.', (string) $request->bearerToken()), 0, 2));
        $signature = Base64Url::encode(hash_hmac('sha256', $claims, config('mappy-mcp.secret'), true));
        $request->headers->set('Authorization', "Bearer $claims.$signature");

        return (new VerifyAssertion())->handle($request, $next, $caller);
    }
}
