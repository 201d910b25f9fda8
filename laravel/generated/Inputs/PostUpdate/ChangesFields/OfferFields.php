<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Inputs\PostUpdate\ChangesFields;

use Mappy\Mcp\Input;

final class OfferFields extends Input
{
    /** クーポンコード / Code */
    public ?string $coupon_code;

    /** リンク先の URL / Link */
    public ?string $redeem_online_url;

    /** 利用条件 / Terms */
    public ?string $terms_conditions;

    /** @param array<string, mixed> $values validated */
    public function __construct(array $values)
    {
        $this->coupon_code = isset($values['coupon_code']) ? $values['coupon_code'] : null;
        $this->redeem_online_url = isset($values['redeem_online_url']) ? $values['redeem_online_url'] : null;
        $this->terms_conditions = isset($values['terms_conditions']) ? $values['terms_conditions'] : null;
    }
}
