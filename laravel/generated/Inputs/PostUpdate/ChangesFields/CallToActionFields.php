<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs\PostUpdate\ChangesFields;

use Mappy\Mcp\Input;

final class CallToActionFields extends Input
{
    /**
     * ボタンの種類 / Action
     *
     * @var 'BOOK'|'ORDER'|'SHOP'|'LEARN_MORE'|'SIGN_UP'|'CALL'
     */
    public string $action_type;

    /** リンク先の URL / Link */
    public ?string $url;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->action_type = $values['action_type'];
        $this->url = isset($values['url']) ? $values['url'] : null;
    }
}
