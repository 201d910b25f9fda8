<?php

declare(strict_types=1);

namespace Mappy\Mcp;

/** For the Tenancy class, so that a person is told whom a connection reaches before they allow it. */
interface DescribesReach
{
    /** Asked at each sign-in. It should agree with Tenancy::mayActFor. */
    public function reach(Account $principal): Reach;
}
