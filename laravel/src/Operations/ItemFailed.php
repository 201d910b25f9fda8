<?php

declare(strict_types=1);

namespace Mappy\Mcp\Operations;

use RuntimeException;

/** Ends a batch item for good, with a reason for batch.status. Any other exception has the queue try again. */
final class ItemFailed extends RuntimeException
{
    /** @param string $errorCode such as GBP_PERMISSION_DENIED or REPLY_EXISTS */
    public function __construct(public string $errorCode, string $message)
    {
        parent::__construct($message);
    }
}
