//! An object as it is now.

use serde_json::{Value, json};

use crate::sandbox::db::Db;
use crate::sandbox::refusal::Answer;
use crate::sandbox::writes::change::FieldChange;
use crate::sandbox::writes::reason::Reason;

/// The columns of `locations` that fill placeholders.
const PLACEHOLDERS: &str = "json_object('location.title', title, 'location.code', store_code,
                                            'location.address', address, 'location.website', website_uri)";

pub struct Present {
    /// By field, as a preview shows them. The field of an object that does not exist is null.
    pub values: Value,
    /// What a person recognises the object by.
    pub subject: Option<Value>,
    /// The value of each placeholder.
    pub placeholders: Value,
}

impl Present {
    /// From a row with the columns `value` and `subject`, or from none.
    pub fn of(db: Db, location: i64, field: &str, row: Option<Value>) -> Answer<Self> {
        let sql = format!(r#"SELECT {PLACEHOLDERS} AS "placeholders:json" FROM locations WHERE id = :location"#);
        let placeholders = db.column(&sql, &json!({"location": location}))?.pop().unwrap_or_default();
        let (value, subject) = row.map(|mut row| (row["value"].take(), row["subject"].take())).unzip();
        Ok(Self { values: json!({field: value}), subject, placeholders })
    }

    /// The change that deletes a reply, a post or a photo.
    pub fn removal(&self) -> Result<FieldChange, Reason> {
        let (field, value) = self.values.as_object().and_then(|values| values.iter().next()).ok_or(Reason::NotFound)?;
        if value.is_null() { Err(Reason::NotFound) } else { Ok(FieldChange::new(field, value.clone(), Value::Null)) }
    }
}
