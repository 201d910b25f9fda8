//! group.list and group.compare.

use super::prelude::*;
use crate::sandbox::coverage::{Coverage, Source};
use crate::sandbox::figures::{self, Period, one_decimal};

pub fn list(call: &Call, input: group_list::Input) -> Answer<group_list::Output> {
    call.target(input.location_id, None)?;
    let sql = format!(
        "SELECT id, name, count(*) AS location_count, id AS _1 FROM groups JOIN group_location ON group_id = id
         WHERE location_id {IN_LOCATIONS} AND (:q IS NULL OR has_words(name, :q))
         GROUP BY id HAVING :location_id IS NULL OR max(location_id = :location_id)"
    );
    Ok(group_list::Output { groups: call.page(&sql, Ascending(1), &params(call, &call.locations.ids))? })
}

pub fn compare(call: &Call, input: group_compare::Input) -> Answer<group_compare::Output> {
    let members = input.group_ids.iter().map(|id| call.locations.in_group(call.db, *id));
    let members = members.collect::<Answer<Vec<_>>>()?;
    if wants(call, "avg_rank") {
        call.account()?.require_ranking()?;
    }
    let (period, everywhere) = (Period { since: input.since, until: input.until }, members.concat());
    let count = |what: &str, locations: &[i64]| {
        let sql = format!(
            "SELECT count({what}) FROM insights WHERE location_id {IN_LOCATIONS} AND day BETWEEN :since AND :until"
        );
        call.db.value::<f64>(&sql, &params(call, locations))
    };
    let days = count("DISTINCT day", &everywhere)?;

    let mut groups = Vec::new();
    for (id, locations) in input.group_ids.iter().zip(members) {
        let totals = figures::totals(call.db, &locations, period)?;
        // Each location is weighted by its days of data, or the group whose data lags most would look worst.
        let location_days = count("*", &locations)?.max(1.0);
        let per_location = |total: i64| one_decimal(total as f64 * days / location_days);
        let views = wants(call, "views").then(|| totals.views.unwrap_or_default());
        let actions = wants(call, "actions").then(|| totals.actions.unwrap_or_default());
        groups.push(group_compare::OutputGroupsItem {
            id: *id,
            name: call.db.value("SELECT name FROM groups WHERE id = :id", &json!({"id": id}))?,
            location_count: locations.len() as i64,
            avg_rank: totals.avg_rank.filter(|_| wants(call, "avg_rank")),
            views,
            views_per_location: views.map(per_location),
            actions,
            actions_per_location: actions.map(per_location),
        });
    }

    let wants_insights = wants(call, "views") || wants(call, "actions");
    let source = if wants_insights { Source::Insights } else { Source::Ranks };
    let coverage_of = |source| Coverage::of(call.db, source, &everywhere, period.until);
    let coverage = coverage_of(source)?;
    let lagging_ranks =
        if wants_insights && wants(call, "avg_rank") { coverage_of(Source::Ranks)?.named() } else { None };
    Ok(group_compare::Output { groups, data_through: coverage.data_through, lagging: coverage.named(), lagging_ranks })
}
