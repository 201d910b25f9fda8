<?php

declare(strict_types=1);

namespace App\Mcp;

use App\Models\Insight;
use Illuminate\Database\Eloquent\Builder;
use Illuminate\Support\Collection;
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
        $stores = Insight::query()->whereIn('location_id', $call->locationIds());
        $through = (clone $stores)->toBase()->groupBy('location_id')->selectRaw('max(date) as day')->get()->min('day');
        $asked = new Days($input->since, $input->until);
        $earlier = new Days($input->previous_since, $input->previous_until);
        [$period, $previous] = Days::comparable($asked, $earlier, $through) ?? [$asked, null];

        $metrics = array_intersect(self::METRICS, $input->metrics ?? self::METRICS);
        foreach ($metrics as $metric) {
            $stores->selectRaw("coalesce(sum($metric), 0) as $metric");
        }
        $sums = fn (Days $days): Builder => (clone $stores)->whereBetween('date', $days->dates());
        $totals = $sums($period)->first();

        return [
            'summary' => [
                'period' => $period,
                'metrics' => $totals,
                'previous_period' => $previous,
                'previous_period_diff' => $previous ? $this->changes($totals, $sums($previous)->first()) : null,
            ],
            'series' => $input->aggregate === 'total' ? [] : $this->series($sums($period), $input->aggregate),
            'data_through' => $through,
        ];
    }

    private function series(Builder $sums, string $aggregate): Collection
    {
        $sums->selectRaw(self::FIRST_DAY[$aggregate] . ' as first_day')->groupBy('first_day')->orderBy('first_day');

        // The model's `date` cast writes a local midnight in UTC, which the server turns back into the local day.
        return $sums->get()->each(fn (Insight $row): Insight => $row->forceFill(['date' => $row->first_day]));
    }

    /** @return array<string, array{value: int, percent: float|null}> */
    private function changes(Insight $now, Insight $before): array
    {
        $changes = [];
        foreach (array_map('intval', $before->getAttributes()) as $metric => $base) {
            $value = (int) $now->$metric - $base;
            $changes[$metric] = ['value' => $value, 'percent' => $base === 0 ? null : round(100 * $value / $base, 1)];
        }

        return $changes;
    }
}
