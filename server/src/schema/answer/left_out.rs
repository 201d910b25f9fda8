//! Removes a row that breaks the contract from a list, so that the other rows can still be returned.
//!
//! Only rows with a required id can be left out, because they can be named and are independent. Series points,
//! subtotals and opening hours would mislead with a part missing, so a fault in them is an error.

use serde_json::{Map, Value};

use super::output::Output;
use crate::schema::path::Path;
use crate::schema::shape::Shape;

/// Longer text is not an id, and could be content.
const MAX_ID_BYTES: usize = 64;

/// Where a row begins in the output, and how many faults came before it.
#[derive(Clone, Copy)]
pub struct Mark {
    bytes: usize,
    faults: usize,
}

/// The field that names a row of this shape: `id`, or else the first that is required and ends in `_id`.
pub fn id_field(row: &Shape) -> Option<&str> {
    let mut required = row.required.iter().map(String::as_str);
    required.clone().find(|name| *name == "id").or_else(|| required.find(|name| name.ends_with("_id")))
}

impl Output<'_> {
    pub fn mark(&self) -> Mark {
        Mark { bytes: self.json.len(), faults: self.findings.faults.len() }
    }

    /// Removes the row at `path` if it has a fault, and returns whether it did.
    pub fn leave_out_if_faulty(&mut self, start: Mark, id_field: &str, path: &Path) -> bool {
        if !self.is_lenient || self.findings.faults.len() == start.faults {
            return false;
        }
        // A value at fault was written as null, so the row is still JSON.
        let row: Value = serde_json::from_str(&self.json.split_off(start.bytes)).unwrap_or_default();
        let id = Some(&row[id_field]).filter(|id| id.as_str().is_none_or(|text| text.len() <= MAX_ID_BYTES));
        let prefix = format!("{path}.");
        let faults = self.findings.faults.drain(start.faults..);
        let fields = faults.filter_map(|fault| fault.path.strip_prefix(&prefix).map(Value::from)).collect();
        let report = [(id_field.to_owned(), id.cloned().unwrap_or_default()), ("fields".to_owned(), fields)];
        self.left_out.push(Map::from_iter(report).into());
        true
    }
}
