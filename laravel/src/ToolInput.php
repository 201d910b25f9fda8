<?php

declare(strict_types=1);

namespace Mappy\Mcp;

/** A tool's validated request. The generated subclasses also carry what the catalog says of their tool. */
abstract class ToolInput extends Input
{
    public const TOOL = '';

    /** @var list<string> all of them are needed */
    public const SCOPES = [];

    /** The interface that serves the tool. A write that only actions serve has none. */
    public const DOMAIN = '';

    /** Its method. A write's preview is this with `Preview` appended. */
    public const METHOD = '';

    /** The key of the paged rows in the answer. */
    public const ROWS = null;

    /** Whether an admin may call it without naming a user. */
    public const ABOUT_PRINCIPAL = false;

    /** @var list<string> the actions that the write may make */
    public const ACTIONS = [];

    /** @var array<string, int> by path, the phases of fields that came after the tool. */
    public const LATER_FIELDS = [];

    /** @var array<string, array<string, mixed>> by path: a field's placeholders, and its bounds once it is filled */
    public const PLACEHOLDERS = [];

    /** @return array<string, list<mixed>> Laravel's rules for the request, which is under the key `input` */
    abstract public static function rules(): array;
}
