<?php

declare(strict_types=1);

namespace Mappy\Mcp\Planning;

use Mappy\Mcp\Actions;
use Mappy\Mcp\Actions\Action;
use Mappy\Mcp\Actions\Directory;
use Mappy\Mcp\Actions\Location;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ActionName;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Planning\Kinds\Kind;

/** Finds the application's classes by an action's name. What it has not bound is NOT_IMPLEMENTED. */
final class Bindings
{
    private const ACTIONS = [
        ActionName::REPLY_PUT => [Actions\PutReply::class, Kinds\Reply::class],
        ActionName::REPLY_DELETE => [Actions\DeleteReply::class, Kinds\Reply::class],
        ActionName::POST_CREATE => [Actions\CreatePost::class, Kinds\Post::class],
        ActionName::POST_UPDATE => [Actions\UpdatePost::class, Kinds\Post::class],
        ActionName::POST_DELETE => [Actions\DeletePost::class, Kinds\Post::class],
        ActionName::MEDIA_ADD => [Actions\AddMedia::class, Kinds\Media::class],
        ActionName::MEDIA_DELETE => [Actions\DeleteMedia::class, Kinds\Media::class],
        ActionName::LISTING_UPDATE => [Actions\UpdateListing::class, Kinds\Listing::class],
    ];

    public static function has(string $action): bool
    {
        return app()->bound(self::ACTIONS[$action][0]) && app()->bound(Directory::class);
    }

    public static function action(string $action): Action
    {
        return self::resolve(self::ACTIONS[$action][0]);
    }

    public static function kind(string $action): Kind
    {
        $class = self::ACTIONS[$action][1];

        return new $class();
    }

    public static function directory(): Directory
    {
        return self::resolve(Directory::class);
    }

    /**
     * @param array<int> $ids
     * @return array<int, Location> by id
     */
    public static function locations(array $ids): array
    {
        $found = self::directory()->locations(array_values(array_unique($ids)));

        return array_column([...$found], null, 'id');
    }

    private static function resolve(string $interface): object
    {
        return app()->bound($interface) ? app($interface) : throw new ContractError(ErrorCode::NOT_IMPLEMENTED);
    }
}
