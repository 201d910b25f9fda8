<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated;

final class Catalog
{
    public const PREFIX = '/api/mcp';
}
