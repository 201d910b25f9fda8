<?php

declare(strict_types=1);

namespace Mappy\Mcp\Http;

use Carbon\CarbonImmutable;
use Illuminate\Http\JsonResponse;
use Illuminate\Http\Request;
use Illuminate\Support\Facades\DB;
use Mappy\Mcp\Json;
use Mappy\Mcp\Page;
use Mappy\Mcp\Validation\Check;
use Mappy\Mcp\Validation\StrictValidator;

/** The audit table: the server ships events to it at least once, and `mappy-mcp audit` reads them back. */
final class AuditController
{
    private const TABLE = 'mcp_audit_events';

    /** Fields of an event that have a column of their own, to search by. */
    private const SEARCHED = ['kind', 'result', 'principal', 'tool', 'request_id'];

    /** An event can hold 256 KiB of input, and a statement must fit the database's packet size. */
    private const ROWS_PER_INSERT = 10;

    public function store(Request $request): JsonResponse
    {
        // Read as objects, which keeps `{}` apart from `[]`. PHP cannot name a property with a leading NUL,
        // and one caller's argument must not hold up the whole trail, so that becomes its visible symbol.
        $body = (array) json_decode(str_replace('"\u0000', '"␀', $request->getContent()));
        StrictValidator::enforce($body, ['events' => ['bail', 'present', Check::list(), 'max:200']]);

        [$sound, $rejected] = collect($body['events'])->partition(fn (mixed $event): bool => $this->isSound($event));
        foreach ($sound->map(fn (object $event): array => $this->row($event))->chunk(self::ROWS_PER_INSERT) as $rows) {
            DB::table(self::TABLE)->insertOrIgnore($rows->values()->all());
        }
        $ids = $rejected->pluck('id')->filter(fn (mixed $id): bool => is_string($id))->values();

        return Json::response(['data' => ['rejected' => $ids]]);
    }

    public function index(Request $request): JsonResponse
    {
        $filter = RawInput::query($request);
        StrictValidator::enforce($filter, array_fill_keys([...self::SEARCHED, 'cursor'], ['string']) + [
            'since' => [Check::instant()],
            'until' => [Check::instant()],
            'user_id' => ['integer'],
            'limit' => ['integer', 'between:1,500'],
        ]);

        $events = DB::table(self::TABLE)->where(array_intersect_key($filter, array_flip(self::SEARCHED)));
        if (isset($filter['user_id'])) {
            $events->where('target_user_id', (int) $filter['user_id']);
        }
        foreach (array_intersect_key(['since' => '>=', 'until' => '<='], $filter) as $end => $operator) {
            $events->where('at_utc', $operator, $this->utc($filter[$end]));
        }
        $order = ['at_utc' => 'desc', 'id' => 'desc'];
        $page = Page::fetch($events, $order, $filter['cursor'] ?? null, (int) ($filter['limit'] ?? 100));

        return Json::response($page->map(fn (object $row): object => json_decode($row->event))->answer('events'));
    }

    private function isSound(mixed $event): bool
    {
        return is_object($event) && StrictValidator::of((array) $event, [
            'id' => ['bail', 'required', 'string', Check::matches(Check::ULID)],
            'at' => ['bail', 'required', Check::instant()],
            'kind' => ['required', 'string'],
            'result' => ['required', 'string'],
            'count' => ['required', 'integer', 'min:1'],
            'target_user_id' => ['nullable', 'integer'],
        ] + array_fill_keys(self::SEARCHED, ['nullable', 'string']))->passes();
    }

    /** @return array<string, int|string|null> */
    private function row(object $event): array
    {
        $row = [
            'id' => $event->id,
            'at_utc' => $this->utc($event->at),
            'target_user_id' => $event->target_user_id ?? null,
            'event' => json_encode($event, JSON_UNESCAPED_UNICODE | JSON_THROW_ON_ERROR),
        ];
        foreach (self::SEARCHED as $field) {
            $row[$field] = isset($event->$field) ? mb_substr($event->$field, 0, 64) : null;
        }

        return $row;
    }

    private function utc(string $instant): string
    {
        return CarbonImmutable::parse($instant)->utc()->format('Y-m-d H:i:s.v');
    }
}
