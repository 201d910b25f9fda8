<?php

declare(strict_types=1);

namespace Mappy\Mcp\Planning;

/** What a tool's input asks for. */
final class Draft
{
    /** Whether its one item is sent within the request, and not as a batch. */
    public bool $isSingle = false;

    /**
     * @param string|null $summary what activity.list will say of the write; null for its first text
     * @param list<Intent> $intents
     * @param list<string> $warnings about the write as a whole
     * @param string|null $retryOf the batch whose failed items it takes over
     * @param bool $omitsMissing whether objects that have been deleted are left out, and not shown as skipped
     */
    public function __construct(
        public ?string $summary,
        public array $intents,
        public array $warnings = [],
        public ?string $retryOf = null,
        public bool $omitsMissing = false,
    ) {
    }

    public function single(): self
    {
        $this->isSingle = true;

        return $this;
    }
}
