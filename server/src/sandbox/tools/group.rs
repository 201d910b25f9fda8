//! group.list and group.compare.

use super::prelude::*;
use crate::sandbox::coverage::{Coverage, Source};
use crate::sandbox::figures::{self, Period, one_decimal};

pub fn list(call: &Call, input: group_list::Input) -> Answer {
    call.target(input.location_id, None)?;
    let sql = format!(
        "SELECT id, name, count(*) AS location_count, id AS _1 FROM groups JOIN group_location ON group_id = id
         WHERE location_id {IN_STORES} AND (:q IS NULL OR instr(lower(name), lower(:q)))
         GROUP BY id HAVING :location_id IS NULL OR max(location_id = :location_id)"
    );
    Ok(json!({"groups": call.page(&sql, Ascending(1), &params(call, &call.stores.ids))?}))
}

pub fn compare(call: &Call, input: group_compare::Input) -> Answer {
    let members = input.group_ids.iter().map(|id| call.stores.in_group(call.db, *id));
    let members = members.collect::<Answer<Vec<_>>>()?;
    if wants(call, "avg_rank") {
        call.account()?.require_ranking()?;
    }
    let (period, everywhere) = (Period { since: input.since, until: input.until }, members.concat());
    let count = |what: &str, stores: &[i64]| {
        let sql = format!(
            "SELECT count({what}) FROM insights WHERE location_id {IN_STORES} AND day BETWEEN :since AND :until"
        );
        call.db.value::<f64>(&sql, &params(call, stores))
    };
    let days = count("DISTINCT day", &everywhere)?;

    let mut groups = Vec::new();
    for (id, stores) in input.group_ids.iter().zip(members) {
        let mut group = call.db.row("SELECT id, name FROM groups WHERE id = :id", &json!({"id": id}))?;
        group["location_count"] = stores.len().into();
        let totals = figures::totals(call.db, &stores, period)?;
        if wants(call, "avg_rank") {
            group["avg_rank"] = totals.avg_rank.into();
        }
        // A store weighs as much as it has days of data, or the group whose data lags most would look worst.
        let store_days = count("*", &stores)?;
        for (metric, total) in [("views", totals.views), ("actions", totals.actions)] {
            if wants(call, metric) {
                group[metric] = total.unwrap_or_default().into();
                group[format!("{metric}_per_location")] =
                    total.map_or(0.0, |total| one_decimal(total as f64 * days / store_days)).into();
            }
        }
        groups.push(group);
    }

    let wants_insights = wants(call, "views") || wants(call, "actions");
    let source = if wants_insights { Source::Insights } else { Source::Ranks };
    let coverage = Coverage::of(call.db, source, &everywhere, period.until)?;
    let mut answer = json!({"groups": groups, "data_through": coverage.data_through});
    coverage.name_lagging(&mut answer, "lagging");
    if wants_insights && wants(call, "avg_rank") {
        Coverage::of(call.db, Source::Ranks, &everywhere, period.until)?.name_lagging(&mut answer, "lagging_ranks");
    }
    Ok(answer)
}
