<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Mappy\Mcp\Generated\Tools\AccountTools;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Check;

/**
 * 自分の情報・権限・今日の日付を返します。
 * Gets who you are, your scopes and today's date.
 */
final class AccountGet extends ToolInput
{
    public const TOOL = 'account.get';
    public const SCOPES = [];
    public const DOMAIN = AccountTools::class;
    public const METHOD = 'accountGet';
    public const ABOUT_PRINCIPAL = true;

    /** 既定は自分 / Default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['user_id'], []),
            ],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
