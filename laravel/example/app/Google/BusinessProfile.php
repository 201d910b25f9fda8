<?php

declare(strict_types=1);

namespace App\Google;

use DateTimeInterface;
use Illuminate\Support\Facades\DB;

/** Stands in for the application's Google client: what would go to Google goes to the table `sent_to_google`. */
final class BusinessProfile
{
    public function putReply(string $reviewName, string $reply): void
    {
        $this->send("$reviewName/reply", ['comment' => $reply]);
    }

    /**
     * @param array<string, mixed> $post
     * @return string the new post's name at Google
     */
    public function createPost(string $locationName, array $post): string
    {
        return "$locationName/localPosts/" . $this->send("$locationName/localPosts", $post);
    }

    /** The name of a post with this text made since then. A real client lists the store's posts to find it. */
    public function findPost(string $locationName, string $summary, DateTimeInterface $since): ?string
    {
        $found = DB::table('sent_to_google')
            ->where('resource', "$locationName/localPosts")->where('sent_at', '>=', $since)
            ->get()->first(fn (object $sent): bool => json_decode($sent->body)->summary === $summary);

        return $found === null ? null : "$locationName/localPosts/$found->id";
    }

    /** @param array<string, mixed> $body */
    private function send(string $resource, array $body): int
    {
        return DB::table('sent_to_google')
            ->insertGetId(['resource' => $resource, 'body' => json_encode($body), 'sent_at' => now()]);
    }
}
