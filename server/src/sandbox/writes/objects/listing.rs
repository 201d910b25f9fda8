//! A location's listing. An edit names only what it changes, so that other fields and other holidays stay.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::present::Present;
use crate::contract::ToolId;
use crate::sandbox::db::Db;
use crate::sandbox::refusal::Answer;
use crate::sandbox::writes::change::{FieldChange, SPECIAL_HOURS, rows, rows_on};
use crate::sandbox::writes::placeholders;
use crate::sandbox::writes::reason::Reason;

/// Each is a column of `locations` and a field of location.get.
const FIELDS: [&str; 4] = ["phone_numbers", "website_uri", "description", "regular_hours"];
/// Those fields and `special_hours`, as columns of a query on `locations`.
pub const COLUMNS: &str = r#"phone_numbers AS "phone_numbers:json", website_uri, description, regular_hours AS "regular_hours:json",
    (SELECT json_group_array(json_object('date', day, 'closed', json(iif(open IS NULL, 'true', 'false')),
                                         'open', open, 'close', close) ORDER BY day, open)
     FROM special_hours WHERE location_id = id) AS "special_hours:json""#;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ListingEdit {
    /// New values by field.
    pub fields: Map<String, Value>,
    /// The rows of each date, as in location.get. A date without rows goes back to regular hours.
    pub special_hours: BTreeMap<String, Vec<Value>>,
}

impl ListingEdit {
    /// Each span has `open` and `close`. A date without spans is closed.
    pub fn set_day(&mut self, date: &str, spans: &[Value]) {
        let row = |span: &Value| json!({"date": date, "closed": span.is_null(), "open": span["open"], "close": span["close"]});
        let mut rows: Vec<_> = if spans.is_empty() { vec![row(&Value::Null)] } else { spans.iter().map(row).collect() };
        rows.sort_by_key(|row| row["open"].to_string());
        self.special_hours.insert(date.into(), rows);
    }

    pub(in crate::sandbox::writes) fn changes(&self, present: &Present) -> Result<Vec<FieldChange>, Reason> {
        let schema = &placeholders::schema(ToolId::LocationUpdateMany, "changes")["properties"];
        let mut changes = Vec::new();
        for field in FIELDS {
            if let Some(template) = self.fields.get(field) {
                let after = placeholders::fill(template, &schema[field], &present.placeholders)?;
                changes.push(FieldChange::new(field, present.values[field].clone(), after));
            }
        }
        let dates: BTreeSet<&str> = self.special_hours.keys().map(String::as_str).collect();
        let after = self.special_hours.values().flatten().cloned().collect();
        changes.push(FieldChange::new(SPECIAL_HOURS, rows_on(&present.values[SPECIAL_HOURS], &dates), after));
        Ok(changes)
    }
}

pub fn read(db: Db, location: i64) -> Answer<Present> {
    let values =
        db.first(&format!("SELECT {COLUMNS} FROM locations WHERE id = :location"), &json!({"location": location}))?;
    Ok(Present { values: values.unwrap_or_default(), ..Present::of(db, location, "", None)? })
}

/// Google takes special hours only for a location that has regular hours.
pub fn require_regular_hours(present: &Present, changes: &[FieldChange]) -> Result<(), Reason> {
    let after = |field: &str| changes.iter().find(|change| change.field == field).map(|change| &change.after);
    let sets_days = after(SPECIAL_HOURS).is_some_and(|days| !rows(days).is_empty());
    let week = after("regular_hours").unwrap_or(&present.values["regular_hours"]);
    if sets_days && week.is_null() { Err(Reason::NoRegularHours) } else { Ok(()) }
}

pub fn record(db: Db, field: &str, params: &Value) -> Answer<()> {
    if let Some(column) = FIELDS.into_iter().find(|column| *column == field) {
        return db.run(&format!("UPDATE locations SET {column} = :after WHERE id = :location"), params).map(drop);
    }
    let sql = "DELETE FROM special_hours WHERE location_id = :location
                 AND day IN (SELECT value ->> 'date' FROM json_each(:before) UNION SELECT value ->> 'date' FROM json_each(:after))";
    db.run(sql, params)?;
    let sql = "INSERT INTO special_hours
               SELECT :location, value ->> 'date', value ->> 'open', value ->> 'close' FROM json_each(:after)";
    db.run(sql, params).map(drop)
}
