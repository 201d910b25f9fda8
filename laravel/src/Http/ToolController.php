<?php

declare(strict_types=1);

namespace Mappy\Mcp\Http;

use Illuminate\Database\Eloquent\ModelNotFoundException;
use Illuminate\Http\JsonResponse;
use Illuminate\Http\Request;
use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Json;
use Mappy\Mcp\Operations\RunOnce;
use Mappy\Mcp\Preview;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Check;
use Mappy\Mcp\Validation\StrictValidator;

/** Serves every tool: scopes, validation and tenancy, then the application's method. */
final class ToolController
{
    public function read(Request $request): JsonResponse
    {
        [$input, $call] = $this->accept($request, ['input' => RawInput::query($request)]);
        $call->checkTargets();
        $result = $this->invoke($input, $call, $input::METHOD);

        return Json::response($input::ROWS === null ? ['data' => $result] : $result->answer($input::ROWS));
    }

    public function preview(Request $request): JsonResponse
    {
        [$input, $call] = $this->accept($request, RawInput::body($request));

        return Json::response(['data' => $this->previewOf($input, $call)->answer($call->account)]);
    }

    public function execute(Request $request, RunOnce $once): JsonResponse
    {
        $body = RawInput::body($request);
        [$input, $call] = $this->accept($request, $body, [
            'operation_id' => $this->idRules(),
            'expected' => ['bail', Check::list()],
            'expected.*' => ['bail', Check::object(['key', 'state'], ['key', 'state'])],
            'expected.*.key' => ['string'],
            'expected.*.state' => ['string'],
        ]);
        $call->operationId = $body['operation_id'];

        return Json::response($once->run(
            $input::TOOL,
            $call,
            $body['expected'] ?? null,
            fn (): Preview => $this->previewOf($input, $call),
            fn (): mixed => $this->invoke($input, $call, $input::METHOD),
        ));
    }

    /** Needs no scope: it tells people only of their own writes, and the grant may have changed since. */
    public function settle(Request $request, RunOnce $once): JsonResponse
    {
        $path = RawInput::path($request);
        StrictValidator::enforce($path, ['operation_id' => $this->idRules()]);

        return Json::response($once->settle($path['operation_id'], Assertion::of($request)));
    }

    /**
     * @param array<string, mixed> $sent
     * @param array<string, list<mixed>> $moreRules for what is sent beside `input`
     * @return array{ToolInput, Call}
     */
    private function accept(Request $request, array $sent, array $moreRules = []): array
    {
        /** @var class-string<ToolInput> $class */
        $class = $request->route()->defaults['input'];
        $assertion = Assertion::of($request);
        $missing = array_values(array_diff($class::SCOPES, $assertion->scopes));
        if ($missing !== []) {
            throw new ContractError(ErrorCode::INSUFFICIENT_SCOPE, ['missing_scopes' => $missing]);
        }
        if (!app()->bound($class::DOMAIN)) {
            throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
        }

        $sent['input'] ??= null;
        if (is_array($sent['input'])) {
            $sent['input'] = RawInput::path($request) + $sent['input'];
        }
        StrictValidator::enforce($sent, $class::rules() + $moreRules, $request->isMethod('GET') ? 'input.' : '');
        $input = new $class($sent['input']);

        return [$input, new Call(Setup::tenancy(), $assertion, $input, $request->getLanguages())];
    }

    /** @return list<mixed> */
    private function idRules(): array
    {
        return ['bail', 'required', 'string', Check::matches(Check::ULID)];
    }

    private function previewOf(ToolInput $input, Call $call): Preview
    {
        $call->checkTargets();

        return $this->invoke($input, $call, $input::METHOD . 'Preview');
    }

    private function invoke(ToolInput $input, Call $call, string $method): mixed
    {
        try {
            return app($input::DOMAIN)->$method($input, $call);
        } catch (ModelNotFoundException) {
            // Laravel would answer a bare 404, which to the server means that the route is missing.
            throw new ContractError(ErrorCode::NOT_FOUND);
        }
    }
}
