//! A field's value before and after, and how to take such a change back.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub const SPECIAL_HOURS: &str = "special_hours";
pub const ATTRIBUTES: &str = "attributes";

#[derive(Clone, Serialize, Deserialize)]
pub struct FieldChange {
    pub field: String,
    pub before: Value,
    pub after: Value,
}

/// The rows of a value: one for each span of a date, or for each attribute.
pub fn rows(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The part that a row of special hours or of attributes belongs to.
fn part_name<'a>(field: &str, row: &'a Value) -> Option<&'a str> {
    row[if field == ATTRIBUTES { "id" } else { "date" }].as_str()
}

pub fn rows_of(field: &str, value: &Value, parts: &BTreeSet<&str>) -> Value {
    rows(value).iter().filter(|row| part_name(field, row).is_some_and(|part| parts.contains(part))).cloned().collect()
}

impl FieldChange {
    pub fn new(field: &str, before: Value, after: Value) -> Self {
        Self { field: field.into(), before, after }
    }

    /// The parts that were changed: the dates of special hours, attributes, or the fields of an edited post. Any other
    /// value is one part, without a name.
    fn changed_parts(&self) -> BTreeSet<&str> {
        let mut parts: BTreeSet<&str> = match (&*self.field, &self.before, &self.after) {
            (field @ (SPECIAL_HOURS | ATTRIBUTES), before, after) => {
                rows(before).iter().chain(rows(after)).filter_map(|row| part_name(field, row)).collect()
            }
            ("post", Value::Object(before), Value::Object(after)) => {
                before.keys().chain(after.keys()).map(String::as_str).collect()
            }
            _ => [""].into(),
        };
        parts.retain(|part| self.part_of(&self.before, part) != self.part_of(&self.after, part));
        parts
    }

    fn part_of(&self, value: &Value, part: &str) -> Value {
        match (&*self.field, part) {
            (_, "") => value.clone(),
            (field @ (SPECIAL_HOURS | ATTRIBUTES), part) => rows_of(field, value, &[part].into()),
            (_, member) => value[member].clone(),
        }
    }

    /// The changed parts that still have the value which this change gave them.
    fn standing_parts(&self, present: &Value) -> BTreeSet<&str> {
        let mut parts = self.changed_parts();
        parts.retain(|part| self.part_of(present, part) == self.part_of(&self.after, part));
        parts
    }

    pub fn stands_whole(&self, present: &Value) -> bool {
        self.standing_parts(present) == self.changed_parts()
    }

    /// The change that puts back each part which nobody has changed since, if there is any.
    pub fn reversed(&self, present: &Value) -> Option<Self> {
        let parts = self.standing_parts(present);
        let (before, after) = match (&*self.field, *parts.first()?) {
            (_, "") => (present.clone(), self.before.clone()),
            (field @ (SPECIAL_HOURS | ATTRIBUTES), _) => {
                (rows_of(field, present, &parts), rows_of(field, &self.before, &parts))
            }
            _ => {
                let mut post: Map<String, Value> = present.as_object()?.clone();
                for member in parts {
                    match self.before.get(member) {
                        Some(value) => post.insert(member.into(), value.clone()),
                        None => post.shift_remove(member),
                    };
                }
                (present.clone(), post.into())
            }
        };
        Some(Self::new(&self.field, before, after))
    }
}
