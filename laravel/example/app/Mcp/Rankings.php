<?php

declare(strict_types=1);

namespace App\Mcp;

use App\Models\Location;
use App\Models\Ranking;
use App\Models\User;
use Illuminate\Database\Eloquent\Builder;
use Illuminate\Support\Facades\DB;
use Mappy\Mcp\Call;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Generated\Inputs\RankingList;
use Mappy\Mcp\Generated\Tools\RankingTools;
use Mappy\Mcp\Page;
use Mappy\Mcp\Search;

final class Rankings implements RankingTools
{
    private const MAX_STORES = 100;

    private const ORDER = ['date' => 'asc', 'location_id' => 'asc', 'first_id' => 'asc'];

    public function rankingList(RankingList $input, Call $call): Page
    {
        if (!User::query()->findOrFail($call->account->id)->search_ranking_enabled) {
            throw new ContractError(ErrorCode::FEATURE_DISABLED);
        }
        if (count($call->locationIds()) > self::MAX_STORES) {
            throw new ContractError(ErrorCode::TOO_MANY_LOCATIONS, ['location_count' => count($call->locationIds())]);
        }
        $measured = Ranking::query()->whereIn('location_id', $call->locationIds());
        $coverage = new Coverage((clone $measured)->toBase(), 'measured_at');
        $measured->whereBetween('measured_at', [$input->since, $input->until]);
        if ($input->keyword !== null) {
            // As bytes, since the column's collation may take パン and バン for one word.
            $keywords = (clone $measured)->toBase()->selectRaw('distinct binary keyword as word')->pluck('word');
            $same = $keywords->filter(fn (string $keyword) => Search::equals($input->keyword, $keyword));
            $measured->whereIn(DB::raw('binary keyword'), $same);
        }
        $titles = Location::query()->whereKey($call->locationIds())->pluck('title', 'id');
        $rows = DB::query()->fromSub($this->rows(clone $measured, $input->aggregate), 'rankings');

        // SQL's aggregates skip nulls, which leaves the unranked out. MariaDB sends AVG as a string, and the
        // server reads that as a number. It drops first_id, which the contract does not name.
        return Page::fetch($rows, self::ORDER, $input->cursor, $input->limit)
            ->map(fn (object $row): array => (array) $row + ['location_title' => $titles[$row->location_id]])
            ->with(['summary' => $measured->toBase()->selectRaw(
                'round(avg(`rank`), 1) as avg_rank, min(`rank`) as best_rank, max(`rank`) as worst_rank,
                count(*) as total_records, count(*) - count(`rank`) as unranked_records',
            )->first()] + $coverage->fields($input->until->toDateString()));
    }

    /** `measured_at` is stored in local time, so its date is the local day. */
    private function rows(Builder $measured, string $aggregate): Builder
    {
        $measured->select('location_id', 'keyword');
        if ($aggregate === 'raw') {
            return $measured->selectRaw('date(measured_at) as date, measured_at, `rank`, search_volume, id first_id');
        }
        $date = 'date(measured_at)' . ($aggregate === 'weekly' ? ' - interval weekday(measured_at) day' : '');

        return $measured->groupBy('date', 'location_id', 'keyword')->selectRaw(
            "$date as date, round(avg(`rank`), 1) as `rank`, max(search_volume) as search_volume, min(id) as first_id",
        );
    }
}
