<?php

declare(strict_types=1);

namespace Mappy\Mcp\Writes;

use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Operations\Operation;
use Mappy\Mcp\Planning\Context;
use Mappy\Mcp\Planning\Plan;

/** A write that the package makes from the application's actions. */
final class ActionWrite implements Write
{
    public function preview(Call $call): array
    {
        $plan = new Plan(new Context($call));
        if ($plan->draft->isSingle) {
            (new SingleWrite($plan))->check();
        }

        return $plan->preview();
    }

    public function execute(Call $call, array $body): array
    {
        if (isset($body['expected'])) {
            // The approved preview came from the application's own method, and has no items to keep to.
            throw new ContractError(ErrorCode::PREVIEW_STALE, ['objects' => array_column($body['expected'], 'key')]);
        }
        $plan = new Plan(new Context($call, $body['items'] ?? null));
        Operation::describe($call, $plan->summary(), $plan->userIds(), [
            'is_single' => $plan->draft->isSingle,
            'retry_of' => $plan->draft->retryOf,
        ]);

        return $plan->draft->isSingle ? (new SingleWrite($plan))->run() : (new BatchWrite($plan))->queue();
    }
}
