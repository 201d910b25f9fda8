<?php

declare(strict_types=1);

namespace Mappy\Mcp;

use Mappy\Mcp\Generated\ErrorCode;

/** Refuses the fields that came after the application's code, which would ignore them. */
final class LaterFields
{
    /** @param list<string> $taken the paths of those that it does use */
    public static function refuse(Call $call, array $taken = []): void
    {
        $request = $call->input->toArray();
        $isGiven = fn (mixed $value): bool => !in_array($value, [null, false, 0, []], true);
        foreach (array_diff(array_keys($call->input::LATER_FIELDS), $taken) as $path) {
            if (array_filter(Paths::matching($request, $path), $isGiven) !== []) {
                throw self::refusal($call, $path);
            }
        }
    }

    public static function refusal(Call $call, string $field): ContractError
    {
        $message = $call->say("Mappy は $field にまだ対応していません。", "Mappy does not take $field yet.");

        return new ContractError(ErrorCode::NOT_IMPLEMENTED, [], $message);
    }
}
