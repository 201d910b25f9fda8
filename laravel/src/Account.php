<?php

declare(strict_types=1);

namespace Mappy\Mcp;

/** A user or an admin. Their ids can collide, so the kind is part of the identity. */
final class Account
{
    public const USER = 'user';
    public const ADMIN = 'admin';

    /** @param self::USER|self::ADMIN $kind */
    public function __construct(public string $kind, public int $id, public string $name)
    {
    }

    /** The account that a subject such as `user:12` names, if it still exists. */
    public static function named(string $subject, Tenancy $tenancy): ?self
    {
        if (preg_match('/^(user|admin):([0-9]{1,18})$/D', $subject, $parts) !== 1) {
            return null;
        }

        return $tenancy->find($parts[1], (int) $parts[2]);
    }

    public function subject(): string
    {
        return "{$this->kind}:{$this->id}";
    }

    public function isAdmin(): bool
    {
        return $this->kind === self::ADMIN;
    }
}
