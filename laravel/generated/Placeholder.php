<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated;

/** What may stand in {{...}}. */
final class Placeholder
{
    /** Those whose value is a whole link. */
    public const LINKS = ['location.website'];

    /** What stands for each while a request is validated. */
    public const SAMPLES = [
        'location.title' => 'x',
        'location.code' => 'x',
        'location.address' => 'x',
        'location.website' => 'x',
        'review.name' => 'x',
    ];

    /** The same, at the start of a link. */
    public const LINK_SAMPLES = [
        'location.title' => 'x',
        'location.code' => 'x',
        'location.address' => 'x',
        'location.website' => 'https://example.com',
        'review.name' => 'x',
    ];
}
