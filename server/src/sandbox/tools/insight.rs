//! insight.summary.

use super::prelude::*;
use crate::contract::insight_summary::InputAggregate;
use crate::sandbox::figures::{self, METRICS, MONTH_OF_DAY, Period, Source, WEEK_OF_DAY, percent_change};

pub fn summary(call: &Call, input: insight_summary::Input) -> Answer {
    let stores = call.target(input.location_id, input.group_id)?;
    let data_through = figures::data_through(call.db, Source::Insights, &stores)?;
    let asked = Period { since: input.since, until: input.until };
    let earlier = Period { since: input.previous_since, until: input.previous_until };
    let (period, previous) = asked.against(earlier, data_through)?.unzip();

    let metrics: Vec<&str> = METRICS.into_iter().filter(|metric| wants(call, metric)).collect();
    let sums =
        metrics.iter().map(|metric| format!("coalesce(sum({metric}), 0) AS {metric}")).collect::<Vec<_>>().join(", ");
    let from = format!(
        "FROM insights WHERE location_id {IN_STORES} AND day BETWEEN :period ->> 'since' AND :period ->> 'until'"
    );
    let over = |period: Option<Period>| json!({"stores": stores, "period": period});

    let totals = call.db.row(&format!("SELECT {sums} {from}"), &over(period))?;
    let before = call.db.row(&format!("SELECT {sums} {from}"), &over(previous))?;
    let diff = |metric: &str| {
        let [value, base] = [&totals, &before].map(|sums| sums[metric].as_i64().unwrap_or_default());
        json!({"value": value - base, "percent": percent_change(value as f64, base as f64)})
    };
    let diffs = previous.map(|_| metrics.iter().map(|metric| (*metric, diff(metric))).collect::<Value>());

    let unit = match input.aggregate {
        InputAggregate::Daily => Some("day"),
        InputAggregate::Weekly => Some(WEEK_OF_DAY),
        InputAggregate::Monthly => Some(MONTH_OF_DAY),
        InputAggregate::Total => None,
    };
    let series = unit.map(|unit| {
        call.db.rows(&format!("SELECT {unit} AS date, {sums} {from} GROUP BY 1 ORDER BY 1"), &over(period))
    });
    Ok(json!({
        "summary": {
            "period": period.unwrap_or(asked),
            "metrics": totals,
            "previous_period": previous,
            "previous_period_diff": diffs,
        },
        "series": series.transpose()?.unwrap_or_default(),
        "data_through": data_through,
    }))
}
