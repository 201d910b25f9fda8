//! An edit of a location's listing. It names only what it changes, so that other fields and other holidays stay.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::sandbox::db::Db;
use crate::sandbox::refusal::Answer;

/// Each is a column of `locations` and a field of location.get.
const FIELDS: [&str; 4] = ["phone_numbers", "website_uri", "description", "regular_hours"];

/// A field with its value before and after.
pub type FieldChange = (&'static str, Value, Value);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ListingEdit {
    /// New values by field.
    pub fields: Map<String, Value>,
    /// `{date, closed, open, close}` by day, or nothing for a day that goes back to regular hours.
    pub special_hours: BTreeMap<Date, Option<Value>>,
}

impl ListingEdit {
    /// A day without hours is closed.
    pub fn set_day(&mut self, date: Date, open: Option<&str>, close: Option<&str>) {
        let day = json!({"date": date, "closed": open.is_none(), "open": open, "close": close});
        self.special_hours.insert(date, Some(day));
    }

    /// Leaves out what has the new value already.
    pub(super) fn changes(&self, db: Db, location: i64) -> Answer<Vec<FieldChange>> {
        let sql = r#"SELECT phone_numbers AS "phone_numbers:json", website_uri, description,
                       regular_hours AS "regular_hours:json"
                     FROM locations WHERE id = :location"#;
        let mut listing = db.row(sql, &json!({"location": location}))?;
        let edited = FIELDS.into_iter().filter_map(|field| Some((field, self.fields.get(field)?.clone())));
        let mut changes: Vec<_> = edited.map(|(field, after)| (field, listing[field].take(), after)).collect();

        let sql = r#"SELECT day AS date, open IS NULL AS "closed:bool", open, close FROM special_hours
                     WHERE location_id = :location AND day IN (SELECT key FROM json_each(:days)) ORDER BY day"#;
        let before = db.rows(sql, &json!({"location": location, "days": self.special_hours}))?;
        changes.push(("special_hours", before.into(), self.special_hours.values().flatten().cloned().collect()));
        changes.retain(|(_, before, after)| before != after);
        Ok(changes)
    }

    pub(super) fn apply(&self, db: Db, location: i64) -> Answer<()> {
        for field in FIELDS {
            if let Some(value) = self.fields.get(field) {
                let sql = format!("UPDATE locations SET {field} = :value WHERE id = :location");
                db.run(&sql, &json!({"value": value, "location": location}))?;
            }
        }
        let params = json!({"location": location, "days": self.special_hours});
        db.run(
            "DELETE FROM special_hours WHERE location_id = :location AND day IN (SELECT key FROM json_each(:days))",
            &params,
        )?;
        let sql = "INSERT INTO special_hours
                   SELECT :location, key, value ->> 'open', value ->> 'close' FROM json_each(:days) WHERE value IS NOT NULL";
        db.run(sql, &params).map(drop)
    }
}
