<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated\Tools;

use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\AttributeList;
use Mappy\Mcp\Page;

/** Bind an implementation in the container. PendingAttributeTools fills in what it does not serve yet. */
interface AttributeTools
{
    /**
     * attribute.list, phase 5: 店舗に設定できる属性（駐車場など）を返します。 / Lists the attributes that stores may have, such as parking.
     *
     * The page's rows become `attributes`, and with() adds any other field of:
     * array{
     *     attributes: list<array{
     *         id: string,
     *         name: string,
     *         choices: list<string>|null,
     *         location_count: int,
     *     }>,
     * }
     */
    public function attributeList(AttributeList $input, Call $call): Page;
}
