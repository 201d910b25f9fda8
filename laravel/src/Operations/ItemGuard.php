<?php

declare(strict_types=1);

namespace Mappy\Mcp\Operations;

use Illuminate\Database\Eloquent\ModelNotFoundException;
use Illuminate\Support\Facades\DB;
use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Reason;
use Mappy\Mcp\Http\Assertion;
use Mappy\Mcp\Http\Setup;
use Mappy\Mcp\Preview;
use Mappy\Mcp\PreviewLine;
use Mappy\Mcp\Tenancy;
use Mappy\Mcp\ToolInput;

/**
 * Holds a queued item to its write's preview, and to the tenancy rule as it stands when the item's turn comes.
 * An item is about the review or post that its payload names, or else about its location.
 */
final class ItemGuard
{
    private const KINDS = ['review', 'post'];

    /** The key of the item's object, such as `review:3`. Null when the item is about its location. */
    private ?string $key = null;

    public function __construct(private Operation $operation, private BatchItem $item)
    {
        foreach (self::KINDS as $kind) {
            $this->key ??= isset($item->payload["{$kind}_id"]) ? "$kind:{$item->payload["{$kind}_id"]}" : null;
        }
    }

    /**
     * What to keep with a batch's operation, so that its preview can be run again.
     *
     * @return array<string, mixed>
     */
    public static function request(Call $call): array
    {
        return [
            'class' => $call->input::class,
            'input' => $call->input,
            'scopes' => $call->assertion->scopes,
            'languages' => $call->languages,
        ];
    }

    /** Notes what the preview shows of a new item. Where it shows no change, this ends the item. */
    public function admit(Preview $preview): void
    {
        $lines = $preview->linesOf($this->item->location_id, $this->key);
        $isAboutObject = fn (PreviewLine $line): bool => in_array(strtok($line->key, ':'), self::KINDS, true);
        if ($this->key === null && $lines->contains($isAboutObject)) {
            $remedy = "Put review_id or post_id in the payload of each item of {$this->item->job}.";
            throw new ContractError(ErrorCode::BACKEND_MISCONFIGURED, [], $remedy);
        }
        if ($lines->contains('kind', PreviewLine::CHANGE)) {
            $this->item->update(['preview_state' => $preview->stateOf($this->item->location_id, $this->key)]);

            return;
        }
        $failure = $lines->isEmpty() ? ItemFailed::because(Reason::SKIPPED) : $this->skip($preview);
        $failure === null ? $this->item->succeed(null) : $this->item->fail($failure);
    }

    /** @throws ItemFailed unless the item may be sent now */
    public function check(): void
    {
        $tenancy = Setup::tenancy();
        try {
            // In a transaction, so that nothing is read from a replica that lags.
            DB::transaction(function () use ($tenancy): void {
                $this->call($tenancy, $this->locationInput())->checkTargets();
                if ($this->item->preview_state !== null && !$this->followsSibling()) {
                    $this->compare($this->call($tenancy, $this->narrowedInput()));
                }
            });
        } catch (ContractError $refusal) {
            throw ItemFailed::refused($refusal);
        } catch (ModelNotFoundException) {
            throw ItemFailed::refused(new ContractError(ErrorCode::NOT_FOUND));
        }
    }

    private function compare(Call $call): void
    {
        $preview = app($call->input::DOMAIN)->{$call->input::METHOD . 'Preview'}($call->input, $call);
        if ($preview->stateOf($this->item->location_id, $this->key) !== $this->item->preview_state) {
            throw $this->skip($preview) ?? ItemFailed::because(Reason::PREVIEW_STALE);
        }
    }

    private function skip(Preview $preview): ?ItemFailed
    {
        $skip = $preview->linesOf($this->item->location_id, $this->key)->firstWhere('kind', PreviewLine::SKIP);

        return $skip === null ? null : new ItemFailed($skip->content['error_code'], $skip->content['message']);
    }

    /** Several files go to one location, and once the first has gone the batch itself has changed it. */
    private function followsSibling(): bool
    {
        return $this->key === null && $this->operation->items()->whereKeyNot($this->item->id)
            ->where('location_id', $this->item->location_id)->whereNotNull('attempted_at')->exists();
    }

    private function call(Tenancy $tenancy, ToolInput $input): Call
    {
        $operation = $this->operation;
        $assertion = new Assertion($operation->principal, $operation->request['scopes'] ?? [], $operation->client_id);

        return new Call($tenancy, $assertion, $input, $operation->request['languages'] ?? []);
    }

    /** Names only the item's account and location, whatever the write's own input named. */
    private function locationInput(): ToolInput
    {
        return new class ($this->operation->user_id, $this->item->location_id) extends ToolInput {
            public function __construct(public int $user_id, public int $location_id)
            {
            }

            public static function rules(): array
            {
                return [];
            }
        };
    }

    /** The write's input with its lists cut to this item, since the other items may be done or out of reach. */
    private function narrowedInput(): ToolInput
    {
        ['class' => $class, 'input' => $input] = $this->operation->request;
        [$kind, $id] = explode(':', $this->key ?? "location:{$this->item->location_id}");
        foreach (array_filter($input, 'is_array') as $field => $list) {
            $input[$field] = match (true) {
                $field === "{$kind}_ids" => [(int) $id],
                isset($list[0]["{$kind}_id"]) => collect($list)->where("{$kind}_id", (int) $id)->values()->all(),
                default => $list,
            };
        }

        return new $class($input);
    }
}
