<?php

declare(strict_types=1);

namespace Mappy\Mcp\Operations;

use Closure;
use Illuminate\Database\DetectsConcurrencyErrors;
use Illuminate\Database\QueryException;
use Illuminate\Support\Facades\DB;
use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Preview;

/**
 * Runs a write once for its operation id. The id's row is inserted first, in the transaction that does the work:
 * a repeat waits on its primary key, then finds the result or, if the first attempt failed, takes its place.
 */
final class RunOnce
{
    use DetectsConcurrencyErrors;

    /**
     * @param list<array{key: string, state: string}>|null $expected what the user approved, if they were asked
     * @param Closure(): Preview $preview
     * @param Closure(): mixed $execute
     * @return array{data: mixed, replayed?: true}
     */
    public function run(string $tool, Call $call, ?array $expected, Closure $preview, Closure $execute): array
    {
        return DB::transaction(function () use ($tool, $call, $expected, $preview, $execute): array {
            $identity = ['tool' => $tool, 'principal' => $call->principal->subject(), 'user_id' => $call->account->id];
            $operation = Operation::query()->whereKey($call->operationId);
            if (!$this->claim($call, $identity)) {
                $result = $operation->where($identity)->value('result')
                    ?? throw new ContractError(ErrorCode::IDEMPOTENCY_CONFLICT);

                return ['data' => json_decode($result), 'replayed' => true];
            }

            $plan = $preview();
            $changed = $expected === null ? [] : $plan->changedSince($expected);
            if ($changed !== []) {
                throw new ContractError(ErrorCode::PREVIEW_STALE, ['objects' => $changed]);
            }
            $result = json_encode($execute(), JSON_THROW_ON_ERROR);

            $operation->update(['result' => $result, 'summary' => mb_substr($plan->summary, 0, 80)]);
            OperationLocation::query()->insert(array_map(
                fn (int $id): array => ['operation_id' => $call->operationId, 'location_id' => $id],
                $plan->locationIds(),
            ));

            return ['data' => json_decode($result)];
        });
    }

    /**
     * False when the operation has already run.
     *
     * @param array<string, int|string> $identity
     */
    private function claim(Call $call, array $identity): bool
    {
        try {
            return Operation::query()->insertOrIgnore($identity + [
                'id' => $call->operationId,
                'actor' => $call->principal->name,
                'client_id' => $call->assertion->clientId,
                'created_at' => now(),
            ]) === 1;
        } catch (QueryException $error) {
            // The wait timed out, or this was one of several repeats and another took the place of a failed attempt.
            throw $this->causedByConcurrencyError($error) ? new ContractError(ErrorCode::IN_PROGRESS) : $error;
        }
    }
}
