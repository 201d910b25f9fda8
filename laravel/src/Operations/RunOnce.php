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
use Mappy\Mcp\Http\Assertion;

/**
 * Runs a write once for its operation id. The id's row is inserted first, in the transaction that does the work:
 * a repeat waits on its primary key, then finds the result or, if the first attempt failed, takes its place.
 */
final class RunOnce
{
    use DetectsConcurrencyErrors;

    /**
     * @param Closure(): mixed $execute
     * @return array{data: mixed, replayed?: true}
     */
    public function run(Call $call, Closure $execute): array
    {
        return DB::transaction(function () use ($call, $execute): array {
            $identity = ['tool' => $call->input::TOOL, 'principal' => $call->principal->subject()]
                + ['user_id' => $call->account->isAdmin() ? 0 : $call->account->id];
            if (!$this->claim($call->operationId, $call->assertion, $identity + ['actor' => $call->principal->name])) {
                return $this->replay($call->operationId, $identity);
            }
            $result = $this->encode($execute());
            Operation::query()->whereKey($call->operationId)->update(['result' => $result]);

            return ['data' => json_decode($result)];
        });
    }

    /**
     * The result of an operation that ran. Any other is closed: a row takes its id, so that it never can run.
     *
     * @return array{data: mixed, replayed: true}
     */
    public function settle(string $id, Assertion $assertion): array
    {
        $identity = ['principal' => $assertion->subject];
        // Committed by itself, because the refusal that follows would roll it back.
        $this->claim($id, $assertion, $identity + ['is_closed' => true, 'tool' => '', 'user_id' => 0, 'actor' => '']);

        return $this->replay($id, $identity);
    }

    /**
     * False when the id is taken. It waits for a write that is running under the id.
     *
     * @param array<string, bool|int|string> $columns
     */
    private function claim(string $id, Assertion $assertion, array $columns): bool
    {
        try {
            $row = ['id' => $id, 'client_id' => $assertion->clientId, 'created_at' => now()] + $columns;

            return Operation::query()->insertOrIgnore($row) === 1;
        } catch (QueryException $error) {
            // The wait timed out, or this was one of several repeats and another took the place of a failed attempt.
            throw $this->causedByConcurrencyError($error) ? new ContractError(ErrorCode::IN_PROGRESS) : $error;
        }
    }

    /** The write has run, so whatever JSON cannot hold is replaced or left out. */
    private function encode(mixed $answer): string
    {
        $flags = JSON_INVALID_UTF8_SUBSTITUTE | JSON_PARTIAL_OUTPUT_ON_ERROR;
        $encode = fn (mixed $value): mixed => rescue(fn (): mixed => json_decode(json_encode($value, $flags)));

        // Field by field, since a model or a resource can throw as it is serialized.
        return json_encode(is_array($answer) ? array_map($encode, $answer) : $encode($answer), $flags);
    }

    /**
     * @param array<string, int|string> $identity what the operation must match
     * @return array{data: mixed, replayed: true}
     */
    private function replay(string $id, array $identity): array
    {
        $operation = Operation::onWriteConnection()->withoutGlobalScopes()->findOrFail($id);

        return match (true) {
            $operation->is_closed && $operation->principal === $identity['principal']
                => throw new ContractError(ErrorCode::OPERATION_CLOSED),
            $operation->only(array_keys($identity)) !== $identity
                => throw new ContractError(ErrorCode::IDEMPOTENCY_CONFLICT),
            default => ['data' => json_decode($operation->result), 'replayed' => true],
        };
    }
}
