//! A location's listing. An edit names only what it changes, so that other fields and other holidays stay.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::attributes;
use super::present::Present;
use crate::contract::ToolId;
use crate::sandbox::db::Db;
use crate::sandbox::refusal::Answer;
use crate::sandbox::writes::change::{ATTRIBUTES, FieldChange, SPECIAL_HOURS, rows, rows_of};
use crate::sandbox::writes::placeholders;
use crate::sandbox::writes::reason::Reason;

/// Each is a column of `locations` and a field of location.get.
const FIELDS: [&str; 4] = ["phone_numbers", "website_uri", "description", "regular_hours"];
const OPEN_STATUS: &str = "open_status";
/// How long Google takes to review an edit.
const REVIEW_SECONDS: i64 = 600;
/// Those fields, as columns of a query on `locations`.
pub const DETAILS: &str =
    r#"phone_numbers AS "phone_numbers:json", website_uri, description, regular_hours AS "regular_hours:json""#;
/// The listing's other fields, likewise.
pub const COLUMNS: &str = r#"coalesce((SELECT status FROM open_statuses WHERE location_id = id), 'OPEN') AS open_status,
    (SELECT json_group_array(json_object('id', a.id, 'name', name, 'value', value) ORDER BY a.id)
     FROM location_attributes JOIN attributes a ON a.id = attribute_id WHERE location_id = locations.id) AS "attributes:json",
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
        changes.push(FieldChange::new(
            SPECIAL_HOURS,
            rows_of(SPECIAL_HOURS, &present.values[SPECIAL_HOURS], &dates),
            after,
        ));
        if let Some(status) = self.fields.get(OPEN_STATUS) {
            // Closing for good cannot be asked for here, so an undo could not bring it back.
            if present.values[OPEN_STATUS] == "CLOSED_PERMANENTLY" {
                return Err(Reason::NotApplicable);
            }
            changes.push(FieldChange::new(OPEN_STATUS, present.values[OPEN_STATUS].clone(), status.clone()));
        }
        if let Some(asked) = self.fields.get(ATTRIBUTES) {
            changes.push(attributes::change(rows(asked), &present.values)?);
        }
        Ok(changes)
    }
}

pub fn read(db: Db, location: i64) -> Answer<Present> {
    let sql = format!("SELECT {DETAILS}, {COLUMNS}, {} FROM locations WHERE id = :location", attributes::OPTIONS);
    let values = db.first(&sql, &json!({"location": location}))?;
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
    // The owner's value replaces Google's own. Google shows new hours at once, and reviews any other change first.
    let edit = json!({"location": params["location"], "field": field, "now": params["now"], "delay": REVIEW_SECONDS});
    db.run("DELETE FROM google_edits WHERE location_id = :location AND field = :field", &edit)?;
    db.run(
        "REPLACE INTO pending_edits SELECT :location, :field, :now + :delay WHERE :field NOT GLOB '*_hours'",
        &edit,
    )?;
    if field == ATTRIBUTES {
        return attributes::record(db, params);
    }
    if field == OPEN_STATUS {
        return db.run("REPLACE INTO open_statuses VALUES (:location, :after)", params).map(drop);
    }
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
