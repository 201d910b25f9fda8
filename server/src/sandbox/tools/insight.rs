//! insight.summary.

use super::prelude::*;
use crate::contract::insight_summary::{InputAggregate, OutputSeriesItem, OutputSummary, OutputSummaryCompared};
use crate::sandbox::coverage::{Coverage, Source};
use crate::sandbox::figures::{Comparison, METRICS, MONTH_OF_DAY, Period, SumsByLocation, WEEK_OF_DAY, percent_change};

pub fn summary(call: &Call, input: insight_summary::Input) -> Answer<insight_summary::Output> {
    let locations = call.target(input.location_id, input.group_id)?;
    let asked = Period { since: input.since, until: input.until };
    let earlier = Period { since: input.previous_since, until: input.previous_until };
    let coverage = Coverage::of(call.db, Source::Insights, &locations, asked.until)?;
    let Comparison { all, paired } = Comparison::new(call.db, &locations, asked, earlier)?;

    let metrics: Vec<&str> = METRICS.into_iter().filter(|metric| wants(call, metric)).collect();
    let total = |sums: &SumsByLocation, metric: &str| sums.values().map(|sums| sums.metrics[metric]).sum::<i64>();
    let totals = |sums| serde_json::from_value(metrics.iter().map(|metric| (*metric, total(sums, metric))).collect());
    let diff = |metric: &&str| {
        let [value, base] = paired.each_ref().map(|sums| total(sums, metric));
        (metric.to_string(), json!({"value": value - base, "percent": percent_change(value as f64, base as f64)}))
    };
    let periods = asked.against(earlier, coverage.data_through)?.filter(|_| !paired[0].is_empty());
    let (current, previous) = (totals(&paired[0])?, totals(&paired[1])?);
    let is_partial = periods.is_some() && (current != totals(&all[0])? || previous != totals(&all[1])?);
    let summary = OutputSummary {
        period: asked.covered(coverage.data_through).unwrap_or(asked).shown(),
        metrics: totals(&all[0])?,
        previous_period: periods.map(|(_, previous)| previous.shown()),
        previous_period_diff: periods
            .map(|_| serde_json::from_value(metrics.iter().map(diff).collect()))
            .transpose()?,
        compared: is_partial.then_some(OutputSummaryCompared {
            location_count: paired[0].len() as i64,
            current,
            previous,
        }),
    };
    let series = series(call, &locations, input.aggregate, &metrics)?;
    Ok(insight_summary::Output { summary, series, data_through: coverage.data_through, lagging: coverage.named() })
}

fn series(call: &Call, locations: &[i64], step: InputAggregate, metrics: &[&str]) -> Answer<Vec<OutputSeriesItem>> {
    let unit = match step {
        InputAggregate::Daily => "day",
        InputAggregate::Weekly => WEEK_OF_DAY,
        InputAggregate::Monthly => MONTH_OF_DAY,
        InputAggregate::Total => return Ok(Vec::new()),
    };
    let sums = metrics.iter().map(|metric| format!("sum({metric}) AS {metric}")).collect::<Vec<_>>().join(", ");
    let sql = format!(
        "SELECT {unit} AS date, {sums} FROM insights
         WHERE location_id {IN_LOCATIONS} AND day BETWEEN :since AND :until GROUP BY 1 ORDER BY 1"
    );
    call.db.all(&sql, &params(call, locations))
}
