<?php

declare(strict_types=1);

namespace Mappy\Mcp;

/** Whom a principal may act for, as the consent page shows it. Nothing is decided by it. */
final class Reach
{
    public const MAX_NAMES = 100;

    /** @var list<string> */
    public array $names;

    /**
     * @param int $accounts how many users, a user's own account included
     * @param int $locations how many stores those users have between them
     * @param bool $everyone whether it may act for every user that there is
     * @param array<string> $names of some or all of the users; those past MAX_NAMES are dropped
     */
    public function __construct(public int $accounts, public int $locations, public bool $everyone, array $names)
    {
        $this->names = array_map('strval', array_slice(array_values($names), 0, self::MAX_NAMES));
    }
}
