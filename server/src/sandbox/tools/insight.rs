//! insight.summary.

use super::prelude::*;
use crate::contract::insight_summary::InputAggregate;
use crate::sandbox::coverage::{Coverage, Source};
use crate::sandbox::figures::{Comparison, METRICS, MONTH_OF_DAY, Period, SumsByStore, WEEK_OF_DAY, percent_change};

pub fn summary(call: &Call, input: insight_summary::Input) -> Answer {
    let stores = call.target(input.location_id, input.group_id)?;
    let asked = Period { since: input.since, until: input.until };
    let earlier = Period { since: input.previous_since, until: input.previous_until };
    let coverage = Coverage::of(call.db, Source::Insights, &stores, asked.until)?;
    let Comparison { all, paired } = Comparison::new(call.db, &stores, asked, earlier)?;

    let metrics: Vec<&str> = METRICS.into_iter().filter(|metric| wants(call, metric)).collect();
    let total = |sums: &SumsByStore, metric: &str| sums.values().map(|sums| sums.metrics[metric]).sum::<i64>();
    let totals = |sums: &SumsByStore| metrics.iter().map(|metric| (*metric, total(sums, metric))).collect::<Value>();
    let diff = |metric: &str| {
        let [value, base] = paired.each_ref().map(|sums| total(sums, metric));
        json!({"value": value - base, "percent": percent_change(value as f64, base as f64)})
    };
    let periods = asked.against(earlier, coverage.data_through)?.filter(|_| !paired[0].is_empty());
    let mut summary = json!({
        "period": asked.covered(coverage.data_through).unwrap_or(asked),
        "metrics": totals(&all[0]),
        "previous_period": periods.map(|(_, previous)| previous),
        "previous_period_diff": periods.map(|_| metrics.iter().map(|metric| (*metric, diff(metric))).collect::<Value>()),
    });
    let (every, compared) = (all.each_ref().map(totals), paired.each_ref().map(totals));
    if periods.is_some() && compared != every {
        summary["compared"] =
            json!({"location_count": paired[0].len(), "current": compared[0], "previous": compared[1]});
    }

    let series = series(call, &stores, input.aggregate, &metrics)?;
    let mut answer = json!({"summary": summary, "series": series, "data_through": coverage.data_through});
    coverage.name_lagging(&mut answer, "lagging");
    Ok(answer)
}

fn series(call: &Call, stores: &[i64], aggregate: InputAggregate, metrics: &[&str]) -> Answer<Vec<Value>> {
    let unit = match aggregate {
        InputAggregate::Daily => "day",
        InputAggregate::Weekly => WEEK_OF_DAY,
        InputAggregate::Monthly => MONTH_OF_DAY,
        InputAggregate::Total => return Ok(Vec::new()),
    };
    let sums = metrics.iter().map(|metric| format!("sum({metric}) AS {metric}")).collect::<Vec<_>>().join(", ");
    let sql = format!(
        "SELECT {unit} AS date, {sums} FROM insights
         WHERE location_id {IN_STORES} AND day BETWEEN :since AND :until GROUP BY 1 ORDER BY 1"
    );
    call.db.rows(&sql, &params(call, stores))
}
