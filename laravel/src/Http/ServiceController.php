<?php

declare(strict_types=1);

namespace Mappy\Mcp\Http;

use Illuminate\Http\JsonResponse;
use Mappy\Mcp\Account;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Json;

/** The server's small questions on its own behalf. */
final class ServiceController
{
    public function status(): JsonResponse
    {
        return Json::response(['data' => ['time' => now()->toRfc3339String(true)]]);
    }

    /** Asked at each token refresh. */
    public function principal(string $kind, string $id): JsonResponse
    {
        $account = Account::named("$kind:$id", Setup::tenancy()) ?? throw new ContractError(ErrorCode::ACCOUNT_GONE);

        return Json::response(['data' => $account]);
    }
}
