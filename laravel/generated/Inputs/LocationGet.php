<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Mappy\Mcp\Generated\Tools\LocationTools;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Check;

/**
 * 店舗の詳細を返します。
 * Gets a store's details.
 */
final class LocationGet extends ToolInput
{
    public const TOOL = 'location.get';
    public const SCOPES = ['mappy:location:read'];
    public const DOMAIN = LocationTools::class;
    public const METHOD = 'locationGet';

    /** 店舗 ID / Store id */
    public int $location_id;

    /** Google の元データ（大きい）を含めます / Add Google's large raw JSON */
    public bool $include_raw;

    /** 既定は自分 / Default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->location_id = (int) $values['location_id'];
        $this->include_raw = (bool) $values['include_raw'];
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['location_id', 'include_raw', 'user_id'], ['location_id', 'include_raw']),
            ],
            'input.location_id' => ['bail', 'numeric', 'integer', 'min:1'],
            'input.include_raw' => ['bail', 'boolean'],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
