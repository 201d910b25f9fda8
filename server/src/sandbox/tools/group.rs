//! group.list and group.compare.

use super::prelude::*;
use crate::sandbox::figures::{self, Period, Source, one_decimal};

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
    // Every group is measured over the same days, or the one whose data lags most would look worst.
    let source = if wants(call, "views") || wants(call, "actions") { Source::Insights } else { Source::Ranks };
    let data_through = figures::data_through(call.db, source, &members.concat())?;
    let period = Period { since: input.since, until: input.until }.covered(data_through);

    let mut groups = Vec::new();
    for (id, stores) in input.group_ids.iter().zip(members) {
        let mut group = call.db.row("SELECT id, name FROM groups WHERE id = :id", &json!({"id": id}))?;
        group["location_count"] = stores.len().into();
        let totals = period.map(|period| figures::totals(call.db, &stores, period)).transpose()?.unwrap_or_default();
        if wants(call, "avg_rank") {
            group["avg_rank"] = totals.avg_rank.into();
        }
        for (metric, total) in [("views", totals.views), ("actions", totals.actions)] {
            if wants(call, metric) {
                group[metric] = total.into();
                group[format!("{metric}_per_location")] = one_decimal(total as f64 / stores.len() as f64).into();
            }
        }
        groups.push(group);
    }
    Ok(json!({"groups": groups, "data_through": data_through}))
}
