<?php

declare(strict_types=1);

namespace Mappy\Mcp\Writes;

use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\LaterFields;
use Mappy\Mcp\Operations\Operation;
use Mappy\Mcp\Planning\Placeholders;
use Mappy\Mcp\Preview;

/** A write that the application serves with two methods of its own: a preview, and the write. */
final class MethodWrite implements Write
{
    public function preview(Call $call): array
    {
        return $this->previewOf($call)->answer($call->account);
    }

    public function execute(Call $call, array $body): mixed
    {
        if (isset($body['items'])) {
            // The approved preview came from actions, and these methods cannot keep to its ticks.
            throw new ContractError(ErrorCode::PREVIEW_STALE);
        }
        $plan = isset($body['expected']) ? $this->asApproved($call, $body['expected']) : $this->previewOf($call);
        $call->preview = $plan;
        // Google cannot roll back, so as little as possible is left to fail after the write.
        Operation::describe($call, $plan->summary, array_fill_keys($plan->locationIds(), $call->account->id));

        return $call->invoke($call->input::METHOD);
    }

    private function previewOf(Call $call): Preview
    {
        $this->refuseWhatNeedsActions($call);
        if ($call->account->isAdmin()) {
            throw new ContractError(ErrorCode::USER_REQUIRED);
        }
        $call->checkTargets();

        return $call->invoke($call->input::METHOD . 'Preview');
    }

    /** The methods would ignore such a field, and publish a placeholder as text. */
    private function refuseWhatNeedsActions(Call $call): void
    {
        LaterFields::refuse($call);
        $filled = Placeholders::find($call->input);
        if ($filled !== null) {
            $message = $call->say("Mappy は $filled の {{...}} にまだ対応していません。", "Mappy cannot fill $filled yet.");

            throw new ContractError(ErrorCode::NOT_IMPLEMENTED, [], $message);
        }
    }

    /** @param list<array{key: string, state: string}> $expected */
    private function asApproved(Call $call, array $expected): Preview
    {
        try {
            $plan = $this->previewOf($call);
        } catch (ContractError $refusal) {
            // The approved preview met neither of these, so the data has changed since.
            throw in_array($refusal->errorCode, [ErrorCode::NOT_FOUND, ErrorCode::REPLY_EXISTS], true)
                ? new ContractError(ErrorCode::PREVIEW_STALE, ['objects' => array_column($expected, 'key')])
                : $refusal;
        }
        $changed = $plan->changedSince($expected);

        return $changed === [] ? $plan : throw new ContractError(ErrorCode::PREVIEW_STALE, ['objects' => $changed]);
    }
}
