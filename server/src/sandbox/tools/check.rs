//! location.check: what needs attention at each location.

use jiff::ToSpan;
use serde_json::Map;

use super::prelude::*;
use crate::sandbox::figures::UNANSWERED;
use crate::sandbox::tenancy::Account;

const RECENT_DAYS: i32 = 30;
const PHOTO_DAYS: i32 = 180;
const STALE_DAYS: i32 = 7;
/// A scheduled post counts from when it appears.
const POSTED_AT: &str = "coalesce(scheduled_at, created_at)";

/// A query on the location `l` that has a row if it fails the check. The row's one column gives the fact.
enum Query {
    Plain(String),
    /// An instant, or null for never.
    Last(String),
    LastDay(String),
    Count(String),
    Edits,
}

/// In the catalog's order.
fn checks() -> [(&'static str, Query); 13] {
    let plain = |condition: &str| Query::Plain(format!("SELECT NULL WHERE {condition}"));
    let count = |table: &str, condition: &str| {
        Query::Count(format!(
            "SELECT count(*) FROM {table} WHERE location_id = l.id AND {condition} HAVING count(*) > 0"
        ))
    };
    let photos = "FROM media WHERE location_id = l.id AND source = 'owner' AND media_format = 'PHOTO'";
    let posts = "FROM posts WHERE location_id = l.id AND state IN ('LIVE', 'RECURRING')";
    let insights = "(SELECT max(day) AS last FROM insights WHERE location_id = l.id)";
    [
        ("no_phone", plain("json_array_length(l.phone_numbers) = 0")),
        ("no_website", plain("coalesce(l.website_uri, '') = ''")),
        ("no_description", plain("coalesce(l.description, '') = ''")),
        ("no_hours", plain("l.regular_hours IS NULL")),
        ("no_photo", plain(&format!("NOT EXISTS (SELECT 1 {photos})"))),
        (
            "old_posts",
            Query::Last(format!("SELECT max({POSTED_AT}) AS last {posts} HAVING coalesce(last, 0) < :recent")),
        ),
        ("old_photos", Query::Last(format!("SELECT max(created_at) AS last {photos} HAVING last < :fresh_photo"))),
        ("stale_figures", Query::LastDay(format!("SELECT last FROM {insights} WHERE coalesce(last, '') <= :stale"))),
        ("google_refusing", plain("l.google_refuses")),
        ("google_edits", Query::Edits),
        ("rejected_posts", count("posts", &format!("state = 'REJECTED' AND {POSTED_AT} >= :recent"))),
        ("rejected_replies", count("reviews", "reply_state = 'REJECTED' AND replied_at >= :recent")),
        (
            "unanswered_low_reviews",
            count("reviews", &format!("rating <= 2 AND {UNANSWERED} AND created_at >= :recent")),
        ),
    ]
}

pub fn locations(call: &Call, input: location_check::Input) -> Answer<location_check::Output> {
    let locations = call.target(None, input.group_id)?;
    let today = call.db.day_of(call.now());
    // Today is one of the days.
    let start = |days: i32| call.db.start_of(today.checked_sub((days - 1).days())?);
    let params = json!({
        "locations": locations, "recent": start(RECENT_DAYS)?, "fresh_photo": start(PHOTO_DAYS)?,
        "stale": today.checked_sub(STALE_DAYS.days())?,
    });
    let asked = call.request.input["checks"].as_array();

    let (mut rows, mut counts) = (Vec::new(), Map::new());
    for (position, (check, query)) in checks().into_iter().enumerate() {
        if asked.is_some_and(|asked| !asked.iter().any(|name| name == check)) {
            continue;
        }
        let sql = format!(
            "SELECT id AS location_id, title AS location_title, ({0}) AS fact FROM locations l
             WHERE id {IN_LOCATIONS} AND EXISTS ({0})",
            query.sql()
        );
        let found = call.db.rows(&sql, &params)?;
        counts.insert(check.into(), found.len().into());
        for mut row in found {
            (row["check"], row["fact"]) = (check.into(), query.fact(call, &row["fact"])?.into());
            rows.push(([row["location_id"].clone(), position.into()], row));
        }
    }
    let mut findings: Vec<location_check::OutputFindingsItem> = call.page_of(rows)?;
    for finding in &mut findings {
        finding.user_id = call.owner_of(finding.location_id);
        finding.user_name = finding.user_id.map(|id| Account::find(call.db, id)).transpose()?.map(|user| user.name);
    }
    let counts = serde_json::from_value(counts.into())?;
    Ok(location_check::Output { findings, counts, location_count: locations.len() as i64 })
}

impl Query {
    fn sql(&self) -> &str {
        match self {
            Self::Plain(sql) | Self::Last(sql) | Self::LastDay(sql) | Self::Count(sql) => sql,
            Self::Edits => {
                "SELECT group_concat(field || ' → ' || (value ->> '$'), '; ' ORDER BY field) FROM google_edits
                 WHERE location_id = l.id HAVING count(*) > 0"
            }
        }
    }

    fn fact(&self, call: &Call, found: &Value) -> Answer<Option<String>> {
        let last_on = |day: &str| call.say(&format!("最終 {day}"), &format!("last on {day}"));
        Ok(match (self, found) {
            (Self::Last(_), Value::Number(second)) => {
                let instant = jiff::Timestamp::from_second(second.as_i64().unwrap_or_default())?;
                Some(last_on(&call.db.day_of(instant).to_string()))
            }
            (Self::LastDay(_), Value::String(day)) => Some(last_on(day)),
            (Self::Count(_), count) => Some(call.say(&format!("{count} 件"), &format!("{count} found"))),
            (_, text) => text.as_str().map(String::from),
        })
    }
}
