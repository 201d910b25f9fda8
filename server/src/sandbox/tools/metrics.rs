//! location.metrics: which rows the table has, and their order. `results` has their figures.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;

use super::prelude::*;
use crate::contract::location_metrics::{Input, InputAgainst, InputBy, Output};
use crate::sandbox::coverage::{Coverage, Source};
use crate::sandbox::figures::Period;
use crate::sandbox::results::Results;
use crate::sandbox::tenancy::{Account, Locations};

/// What a row is about.
struct Subject {
    /// Its id, or its month.
    key: Value,
    columns: Value,
    locations: Vec<i64>,
    /// Whose subscription decides whether it has ranks, and whom the row names if it names anyone.
    user_id: Option<i64>,
}

pub fn table(call: &Call, input: Input) -> Answer<Output> {
    let locations = call.target(input.location_id, input.group_id)?;
    let accounts = if input.all_accounts == Some(true) { call.reach()? } else { vec![call.account()?.id] };
    let accounts: BTreeMap<i64, Account> =
        accounts.into_iter().map(|id| Ok((id, Account::find(call.db, id)?))).collect::<Answer<_>>()?;
    let account_of = |location: i64| call.owner_of(location).map_or(call.account.as_ref(), |id| accounts.get(&id));
    let mut ranked = locations.clone();
    ranked.retain(|id| account_of(*id).is_some_and(|account| account.ranking_enabled));

    let asked = Period { since: input.since, until: input.until };
    let earlier = Period { since: input.previous_since, until: input.previous_until };
    let results = |period, earlier| Results::of(call.db, &locations, &ranked, period, earlier, call.now());
    let mut rows = Vec::new();
    if matches!(input.by, InputBy::Month) {
        for month in months(asked) {
            let key = json!(month.since.strftime("%Y-%m").to_string());
            let mut row = results(month, before(month, &input.against)?)?.row(&locations, true);
            (row["month"], row["location_count"]) = (key.clone(), locations.len().into());
            rows.push((key, row));
        }
    } else {
        let results = results(asked, earlier)?;
        for Subject { key, columns, locations, user_id } in subjects(call, &input, &locations, &accounts)? {
            let account = user_id.and_then(|id| accounts.get(&id));
            let mut row = results.row(&locations, account.is_none_or(|account| account.ranking_enabled));
            columns.as_object().into_iter().flatten().for_each(|(name, value)| row[name] = value.clone());
            if let Some(account) = account {
                (row["user_id"], row["user_name"]) = (account.id.into(), account.name.clone().into());
            }
            rows.push((key, row));
        }
    }

    let column = call.request.input["order_by"].as_str().unwrap_or_default();
    let sign = if input.ascending == Some(true) { 1.0 } else { -1.0 };
    let keyed = |(key, row): (Value, Value)| {
        let value = row[column].as_f64();
        ([i64::from(value.is_none()).into(), (value.unwrap_or_default() * sign + 0.0).into(), key], row)
    };
    let coverage = Coverage::of(call.db, Source::Insights, &locations, asked.until)?;
    let (period, previous) = match input.by {
        InputBy::Month => (asked.covered(coverage.data_through), None),
        _ => asked.against(earlier, coverage.data_through)?.unzip(),
    };
    Ok(Output {
        row_count: rows.len() as i64,
        rows: call.page_of(rows.into_iter().map(keyed).collect())?,
        period: period.map(Period::shown),
        previous_period: previous.map(Period::shown),
        data_through: coverage.data_through,
        lagging: coverage.named(),
        lagging_ranks: Coverage::of(call.db, Source::Ranks, &ranked, asked.until)?.named(),
    })
}

fn subjects(call: &Call, input: &Input, locations: &[i64], accounts: &BTreeMap<i64, Account>) -> Answer<Vec<Subject>> {
    let params = params(call, locations);
    let mut subjects = Vec::new();
    match input.by {
        InputBy::Account => {
            for id in accounts.keys() {
                let mut own = Locations::of(call.db, &[*id])?.ids;
                own.retain(|location| locations.binary_search(location).is_ok());
                let columns = json!({"location_count": own.len()});
                subjects.push(Subject { key: json!(id), columns, locations: own, user_id: Some(*id) });
            }
            if input.location_id.or(input.group_id).is_some() {
                subjects.retain(|subject| !subject.locations.is_empty());
            }
        }
        InputBy::Group => {
            let sql = format!(
                r#"SELECT id AS group_id, name AS group_name, count(*) AS location_count,
                     json_group_array(location_id ORDER BY location_id) AS "members:json"
                   FROM groups JOIN group_location ON group_id = id
                   WHERE location_id {IN_LOCATIONS} AND id = coalesce(:group_id, id) GROUP BY id"#
            );
            for mut columns in call.db.rows(&sql, &params)? {
                let members = columns.as_object_mut().and_then(|row| row.shift_remove("members"));
                let locations: Vec<i64> = serde_json::from_value(members.into())?;
                let user_id = call.owner_of(locations[0]);
                subjects.push(Subject { key: columns["group_id"].clone(), columns, locations, user_id });
            }
        }
        _ => {
            let sql = format!("SELECT id, title FROM locations WHERE id {IN_LOCATIONS}");
            for TargetLocation { id, title, .. } in call.db.all(&sql, &params)? {
                let columns = json!({"location_id": id, "location_title": title});
                subjects.push(Subject { key: id.into(), columns, locations: vec![id], user_id: call.owner_of(id) });
            }
        }
    }
    Ok(subjects)
}

/// The part of the period that lies in each month.
fn months(period: Period) -> impl Iterator<Item = Period> {
    let firsts = period.since.first_of_month().series(1.month()).take_while(move |first| *first <= period.until);
    firsts.map(move |first| Period { since: first.max(period.since), until: first.last_of_month().min(period.until) })
}

/// The same days of the month before, or of the same month a year before. A whole month maps to a whole month.
fn before(month: Period, against: &InputAgainst) -> Answer<Period> {
    let back = if matches!(against, InputAgainst::PreviousYear) { 12 } else { 1 }.months();
    let shifted = |day: Date| day.checked_sub(back);
    let (since, until) = (shifted(month.since)?, shifted(month.until)?);
    let is_whole = month.since.day() == 1 && month.until == month.until.last_of_month();
    Ok(Period { since, until: if is_whole { until.last_of_month() } else { until } })
}
