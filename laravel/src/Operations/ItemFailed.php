<?php

declare(strict_types=1);

namespace Mappy\Mcp\Operations;

use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\Reason;
use RuntimeException;

/** Ends a batch item for good, with a reason for batch.status. Any other exception has the queue try again. */
final class ItemFailed extends RuntimeException
{
    /** @param string $errorCode such as GBP_PERMISSION_DENIED or REPLY_EXISTS */
    public function __construct(public string $errorCode, string $message)
    {
        parent::__construct($message);
    }

    /** @param Reason::* $reason */
    public static function because(string $reason): self
    {
        return new self($reason, self::words($reason));
    }

    /** The catalog's message in both languages, since a job does not know who will read it. */
    public static function words(string $reason): string
    {
        return implode(' / ', Reason::MESSAGES[$reason]);
    }

    /** The write would be refused if it were asked for now. */
    public static function refused(ContractError $refusal): self
    {
        $reason = isset(Reason::MESSAGES[$refusal->errorCode]) ? $refusal->errorCode : Reason::PREVIEW_STALE;

        return new self($refusal->errorCode, $refusal->getMessage() ?: self::words($reason));
    }
}
