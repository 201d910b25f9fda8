<?php

declare(strict_types=1);

namespace App\Mcp;

use App\Models\Insight;
use Illuminate\Database\Eloquent\Builder;
use Illuminate\Support\Collection;
use Illuminate\Support\Facades\DB;
use Mappy\Mcp\Call;
use Mappy\Mcp\Days;
use Mappy\Mcp\Generated\Inputs\InsightSummary;
use Mappy\Mcp\Generated\Tools\InsightTools;

final class Insights implements InsightTools
{
    private const METRICS = ['views', 'actions_website', 'actions_phone', 'actions_directions', 'search_count'];

    private const FIRST_DAY = [
        'daily' => 'date',
        'weekly' => 'date - interval weekday(date) day',
        'monthly' => 'date - interval (dayofmonth(date) - 1) day',
    ];

    public function insightSummary(InsightSummary $input, Call $call): array
    {
        $insights = Insight::query()->whereIn('location_id', $call->locationIds());
        $coverage = new Coverage((clone $insights)->toBase(), 'date');
        $through = $coverage->dataThrough;
        $asked = new Days($input->since, $input->until);
        $earlier = new Days($input->previous_since, $input->previous_until);
        $metrics = array_intersect(self::METRICS, $input->metrics ?? self::METRICS);
        $sums = implode(', ', array_map(fn (string $metric): string => "coalesce(sum($metric), 0) $metric", $metrics));
        $total = fn (Builder $rows): array => array_map('intval', (array) $rows->toBase()->selectRaw($sums)->first());

        $isCut = $through !== null && $through >= $asked->since && $through < $asked->until;
        $summary = [
            'period' => $isCut ? new Days($asked->since, $through) : $asked,
            'metrics' => $total($this->during($insights, $asked)),
            'previous_period' => null,
            'previous_period_diff' => null,
        ];
        $paired = $this->paired($insights, $asked, $earlier);
        $count = (clone $paired)->distinct()->count('location_id');
        if ($count > 0) {
            [$current, $previous] = [$total($paired), $total($this->paired($insights, $earlier, $asked))];
            $summary['previous_period'] = Days::comparable($asked, $earlier, $through)[1];
            $summary['previous_period_diff'] = $this->changes($current, $previous);
            if ([$current, $previous] !== [$summary['metrics'], $total($this->during($insights, $earlier))]) {
                $summary['compared'] = ['location_count' => $count, 'current' => $current, 'previous' => $previous];
            }
        }

        return [
            'summary' => $summary,
            'series' => $this->series($this->during($insights, $asked)->selectRaw($sums), $input->aggregate),
        ] + $coverage->fields($asked->until, $call->locationIds());
    }

    private function during(Builder $insights, Days $days): Builder
    {
        return (clone $insights)->whereBetween('date', $days->dates());
    }

    /**
     * The data of `$days` that compares like for like with `$other`. A store with every day of both counts whole, even
     * where months differ in length. Any other counts with the days that it has in both, first day paired with first.
     */
    private function paired(Builder $insights, Days $days, Days $other): Builder
    {
        $withEveryDay = fn (Days $period): Collection => $this->during($insights, $period)->groupBy('location_id')
            ->havingRaw('count(*) = datediff(?, ?) + 1', [$period->until, $period->since])->pluck('location_id');
        $complete = $withEveryDay($days)->intersect($withEveryDay($other));
        $twin = DB::table('mappy_gbp_insights as twin')->where('twin.date', '<=', $other->until)
            ->whereColumn('twin.location_id', 'mappy_gbp_insights.location_id')
            ->whereRaw('twin.date = ? + interval datediff(mappy_gbp_insights.date, ?) day')
            ->addBinding([$other->since, $days->since]);

        return $this->during($insights, $days)->where(
            fn (Builder $row): Builder => $row->whereIn('location_id', $complete)->addWhereExistsQuery($twin, 'or'),
        );
    }

    private function series(Builder $sums, string $aggregate): Collection
    {
        if ($aggregate === 'total') {
            return collect();
        }
        $sums->selectRaw(self::FIRST_DAY[$aggregate] . ' as first_day')->groupBy('first_day')->orderBy('first_day');

        // The model's `date` cast writes a local midnight in UTC, which the server turns back into the local day.
        return $sums->get()->each(fn (Insight $row): Insight => $row->forceFill(['date' => $row->first_day]));
    }

    /**
     * @param array<string, int> $current
     * @param array<string, int> $previous
     * @return array<string, array{value: int, percent: float|null}>
     */
    private function changes(array $current, array $previous): array
    {
        $changes = [];
        foreach ($previous as $metric => $base) {
            $value = $current[$metric] - $base;
            $changes[$metric] = ['value' => $value, 'percent' => $base === 0 ? null : round(100 * $value / $base, 1)];
        }

        return $changes;
    }
}
