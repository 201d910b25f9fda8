<?php

declare(strict_types=1);

namespace Mappy\Mcp;

use Illuminate\Http\JsonResponse;
use Mappy\Mcp\Generated\ErrorCode;
use RuntimeException;

/**
 * A refusal that the server passes on to the model. Throwing one rolls the write back and promises that
 * nothing was written, so throw OUTCOME_UNKNOWN when Google may have acted.
 */
final class ContractError extends RuntimeException
{
    /**
     * @param ErrorCode::* $errorCode
     * @param array<string, mixed> $details
     * @param string $message only where it adds to the catalog's, such as Google's words in a GBP_ERROR
     */
    public function __construct(public string $errorCode, public array $details = [], string $message = '')
    {
        parent::__construct($message);
    }

    public function render(): JsonResponse
    {
        $body = ['error_code' => $this->errorCode, 'message' => $this->getMessage(), 'details' => $this->details];

        return Json::response(array_filter($body), ErrorCode::STATUS[$this->errorCode]);
    }

    /** Keeps ordinary refusals out of the application's error log: Laravel logs only on `false`. */
    public function report(): bool
    {
        return $this->errorCode !== ErrorCode::BACKEND_MISCONFIGURED;
    }
}
