<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\SmsList;
use Mappy\Mcp\Page;

/** Bind an implementation in the container. PendingSmsTools fills in what it does not serve yet. */
interface SmsTools
{
    /**
     * sms.list, phase 3: SMS の送信履歴を返します。 / Lists text messages sent, without bodies.
     *
     * The page's rows become `messages`, and with() adds any other field of:
     * array{
     *     messages: list<array{
     *         id: int,
     *         location_id: int,
     *         location_title: string,
     *         masked_number: string,
     *         status: 'sent'|'delivered'|'failed',
     *         sent_at: string,
     *     }>,
     *     totals: array{
     *         sent: int,
     *         delivered: int,
     *         failed: int,
     *     },
     * }
     */
    public function smsList(SmsList $input, Call $call): Page;
}
