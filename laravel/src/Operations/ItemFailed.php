<?php

declare(strict_types=1);

namespace Mappy\Mcp\Operations;

use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use RuntimeException;

/** Ends a batch item for good, with a reason for batch.status. Any other exception has the queue try again. */
final class ItemFailed extends RuntimeException
{
    /** @param string $errorCode such as GBP_PERMISSION_DENIED or REPLY_EXISTS */
    public function __construct(public string $errorCode, string $message)
    {
        parent::__construct($message);
    }

    public static function stale(): self
    {
        return new self(ErrorCode::PREVIEW_STALE, '受付後に内容が変更されました。 / It changed after it was queued.');
    }

    public static function skipped(): self
    {
        return new self('SKIPPED', 'プレビューにないため、送信していません。 / It was not in the preview, so it was not sent.');
    }

    public static function notSent(): self
    {
        return new self('NOT_SENT', 'Google に送信できませんでした。 / It could not be sent to Google.');
    }

    public static function unknown(): self
    {
        $message = 'Google での結果を確認できませんでした。 / The result at Google could not be confirmed.';

        return new self(ErrorCode::OUTCOME_UNKNOWN, $message);
    }

    /** The write would be refused if it were asked for now. */
    public static function refused(ContractError $refusal): self
    {
        return new self($refusal->errorCode, $refusal->getMessage() ?: match ($refusal->errorCode) {
            ErrorCode::FORBIDDEN_USER, ErrorCode::FORBIDDEN_LOCATION
                => '受付後に、この店舗へのアクセス権限がなくなりました。 / Access to the store ended after it was queued.',
            ErrorCode::NOT_FOUND => '受付後に削除されました。 / It was deleted after it was queued.',
            default => self::stale()->getMessage(),
        });
    }
}
