<?php

declare(strict_types=1);

namespace Mappy\Mcp;

/** One thing that a preview says of an object. */
final class PreviewLine
{
    public const CHANGE = 'change';

    /** The object is already as the write would leave it. */
    public const UNCHANGED = 'unchanged';

    public const SKIP = 'skip';

    /**
     * @param self::CHANGE|self::UNCHANGED|self::SKIP $kind
     * @param string $key its object's
     * @param array<string, mixed> $content a field with its before and after, or a skip's error code and message
     * @param string $hash of the content
     * @param int $repeat how many equal lines come before it in its location
     */
    public function __construct(
        public string $kind,
        public string $key,
        public ?int $locationId,
        public array $content,
        public string $hash,
        public int $repeat,
    ) {
    }
}
