<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

namespace Mappy\Mcp\Generated;

/** What writes are made of. */
final class ActionName
{
    public const REPLY_PUT = 'reply.put';

    public const REPLY_DELETE = 'reply.delete';

    public const POST_CREATE = 'post.create';

    public const POST_UPDATE = 'post.update';

    public const POST_DELETE = 'post.delete';

    public const MEDIA_ADD = 'media.add';

    public const MEDIA_DELETE = 'media.delete';

    public const LISTING_UPDATE = 'listing.update';

    /** The scopes that each needs. */
    public const SCOPES = [
        self::REPLY_PUT => ['mappy:reviews:write'],
        self::REPLY_DELETE => ['mappy:reviews:write'],
        self::POST_CREATE => ['mappy:posts:write'],
        self::POST_UPDATE => ['mappy:posts:write'],
        self::POST_DELETE => ['mappy:posts:write'],
        self::MEDIA_ADD => ['mappy:media:write'],
        self::MEDIA_DELETE => ['mappy:media:delete'],
        self::LISTING_UPDATE => ['mappy:location:write'],
    ];
}
