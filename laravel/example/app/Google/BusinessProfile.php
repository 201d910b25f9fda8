<?php

declare(strict_types=1);

namespace App\Google;

use DateTimeInterface;
use Illuminate\Support\Arr;
use Illuminate\Support\Facades\DB;
use Mappy\Mcp\Generated\Reason;
use Mappy\Mcp\Operations\ItemFailed;

/**
 * Stands in for the application's Google client. What would go to Google goes to the table `sent_to_google`, unless
 * `refused_by_google` lists its resource.
 */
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

    /**
     * @param array<string, mixed> $file
     * @return string the new photo's name at Google
     */
    public function addMedia(string $locationName, array $file): string
    {
        return "$locationName/media/" . $this->send("$locationName/media", $file);
    }

    /** @param array<string, mixed> $fields of a post or a listing */
    public function patch(string $name, array $fields): void
    {
        $this->send($name, $fields);
    }

    /** A real client takes Google's 404 as done. */
    public function delete(string $name): void
    {
        $this->send($name, null);
    }

    /** The name of a post with this text made since then. A real client lists the location's posts to find it. */
    public function findPost(string $locationName, string $summary, DateTimeInterface $since): ?string
    {
        return $this->findIn("$locationName/localPosts", ['summary' => $summary], $since);
    }

    /**
     * Google gives a photo a link of its own, so a real client goes by its category, caption and time.
     *
     * @param array<string, mixed> $file
     */
    public function findMedia(string $locationName, array $file, DateTimeInterface $since): ?string
    {
        return $this->findIn("$locationName/media", $file, $since);
    }

    /**
     * Whether the resource has these fields now, or with null whether it is gone. A real client gets it and compares.
     *
     * @param array<string, mixed>|null $fields
     */
    public function has(string $name, ?array $fields): bool
    {
        $latest = DB::table('sent_to_google')->where('resource', $name)->orderByDesc('id')->value('body');

        return $latest === json_encode($fields);
    }

    /** @param array<string, mixed> $fields */
    private function findIn(string $collection, array $fields, DateTimeInterface $since): ?string
    {
        $found = DB::table('sent_to_google')->where('resource', $collection)->where('sent_at', '>=', $since)->get()
            ->first(fn (object $it): bool => Arr::only(json_decode($it->body, true), array_keys($fields)) == $fields);

        return $found === null ? null : "$collection/$found->id";
    }

    /** @param array<string, mixed>|null $body */
    private function send(string $resource, ?array $body): int
    {
        if (DB::table('refused_by_google')->whereRaw("? like concat(resource, '%')", [$resource])->exists()) {
            throw ItemFailed::because(Reason::GBP_PERMISSION_DENIED);
        }

        return DB::table('sent_to_google')
            ->insertGetId(['resource' => $resource, 'body' => json_encode($body), 'sent_at' => now()]);
    }
}
