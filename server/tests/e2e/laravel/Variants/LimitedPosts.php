<?php

declare(strict_types=1);

namespace Variants;

use Illuminate\Queue\Middleware\RateLimited;
use Mappy\Mcp\Actions\Change;
use Mappy\Mcp\Actions\CreatePost;

/** The example's action, with job middleware. */
final class LimitedPosts extends Wrapper implements CreatePost
{
    /** @return list<object> */
    public function middleware(): array
    {
        return [new RateLimited('google')];
    }

    public function read(array $ids): iterable
    {
        return $this->sound->read($ids);
    }

    public function send(Change $change): mixed
    {
        return $this->sound->send($change);
    }

    public function lookUp(Change $change): mixed
    {
        return $this->sound->lookUp($change);
    }

    public function record(Change $change, mixed $receipt): ?int
    {
        return $this->sound->record($change, $receipt);
    }
}
