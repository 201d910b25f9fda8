<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs;

use Mappy\Mcp\Generated\Tools\ReviewTools;
use Mappy\Mcp\ToolInput;
use Mappy\Mcp\Validation\Across;
use Mappy\Mcp\Validation\Check;
use Mappy\Mcp\Validation\Text;
use Mappy\Mcp\Validation\Unfilled;

/**
 * 返信テンプレートを登録します。
 * Saves a reply template.
 */
final class ReviewTemplateCreate extends ToolInput
{
    public const TOOL = 'review.template.create';
    public const SCOPES = ['mappy:reviews:write'];
    public const DOMAIN = ReviewTools::class;
    public const METHOD = 'reviewTemplateCreate';

    /** 名前 / Name */
    public string $name;

    /** 返信の本文 / Reply text */
    public string $body;

    /** 対象とする星の数の下限 / Min stars */
    public ?int $min_rating;

    /** 対象とする星の数の上限 / Max stars */
    public ?int $max_rating;

    /** 既定は自分 / Default self */
    public ?int $user_id;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->name = $values['name'];
        $this->body = $values['body'];
        $this->min_rating = isset($values['min_rating']) ? (int) $values['min_rating'] : null;
        $this->max_rating = isset($values['max_rating']) ? (int) $values['max_rating'] : null;
        $this->user_id = isset($values['user_id']) ? (int) $values['user_id'] : null;
    }

    public static function rules(): array
    {
        return [
            'input' => [
                'bail',
                Check::object(['name', 'body', 'min_rating', 'max_rating', 'user_id'], ['name', 'body']),
                Across::ordered('min_rating', 'max_rating'),
            ],
            'input.name' => ['bail', 'string', 'min:1', 'max:100', Unfilled::only([]), Text::line()],
            'input.body' => ['bail', 'string', 'min:1', 'max:4000', Unfilled::only([]), Check::maxBytes(4096), Text::lines()],
            'input.min_rating' => ['bail', 'numeric', 'integer', 'min:1', 'max:5'],
            'input.max_rating' => ['bail', 'numeric', 'integer', 'min:1', 'max:5'],
            'input.user_id' => ['bail', 'numeric', 'integer', 'min:1'],
        ];
    }
}
