//! Enforces the catalog's rules and keywords that portable JSON Schema cannot express.

use std::collections::HashSet;

use jiff::Timestamp;
use serde_json::Value;

use super::path::{Path, field, values_at};
use super::shape::{Condition, Rule, Shape};
use super::{Findings, hours, phone, placeholder, text};
use crate::contract::Fault;

/// Whether the field is given and, if `among` lists anything, it or one of its items is listed.
pub fn is_among(object: &Value, path: &str, among: &[impl AsRef<str>]) -> bool {
    let is_listed = |text: &str| among.iter().any(|listed| listed.as_ref() == text);
    is_given(object, path) && (among.is_empty() || texts_at(object, path).any(is_listed))
}

fn is_given(object: &Value, path: &str) -> bool {
    field(object, path).is_some_and(|value| *value != Value::Bool(false))
}

fn texts_at<'a>(object: &'a Value, path: &str) -> impl Iterator<Item = &'a str> {
    values_at(object, path).into_iter().filter_map(Value::as_str)
}

impl Condition {
    fn holds(&self, object: &Value) -> bool {
        is_among(object, &self.field, &self.among)
            && self
                .matches
                .as_ref()
                .is_none_or(|pattern| texts_at(object, &self.field).any(|text| pattern.is_match(text)))
    }

    fn wording(&self) -> (String, String) {
        let Self { field, among, matches } = self;
        match matches {
            Some(pattern) => {
                (format!("{field} が {pattern} に一致する場合"), format!("when {field} matches {pattern}"))
            }
            None if among.is_empty() => (format!("{field} を指定した場合"), format!("when {field} is given")),
            None => {
                (format!("{field} が {} の場合", among.join("・")), format!("when {field} is {}", among.join(" or ")))
            }
        }
    }
}

pub fn apply(value: &Value, shape: &'static Shape, is_write: bool, path: &Path, findings: &mut Findings) {
    match value {
        Value::Object(object) => {
            for (name, child) in object {
                if let Some(field) = shape.properties.get(name) {
                    apply(child, field, is_write, &Path::Key(path, name), findings);
                }
            }
            shape.rules.iter().for_each(|rule| rule.apply(value, path, findings));
            hours::check_length(value, shape, path, findings);
            hours::check_daily_spans(value, shape, path, findings);
            hours::warn_of_long_runs(std::slice::from_ref(value), shape, findings);
        }
        Value::Array(items) => {
            let Some(item_shape) = &shape.items else { return };
            let mut seen = HashSet::new();
            for (index, item) in items.iter().enumerate() {
                let path = Path::Index(path, index);
                apply(item, item_shape, is_write, &path, findings);
                if let Some(key) = &shape.unique_by
                    && item.get(key).is_some_and(|value| !seen.insert(value))
                {
                    let (ja, en) = ("前の項目と重複しています。", "Repeats an earlier item.");
                    findings.fault(Fault::new(Path::Key(&path, key), ja, en));
                }
            }
            hours::warn_of_long_runs(items, item_shape, findings);
            if let Some(day) = &shape.disjoint_by {
                hours::check_overlaps(items, item_shape, day, path, findings);
            }
        }
        Value::String(text) => {
            if let Some(fault) = is_write.then(|| text::fault(text, shape, path)).flatten() {
                findings.fault(fault);
            }
            if is_write {
                placeholder::check(text, shape, path, findings);
            }
            // A list that is already refused could be long, and a numbering plan is slow to consult.
            if let Some(region) = shape.phone.as_ref().filter(|_| !findings.has_fault_above(path)) {
                phone::check(text, region, path, findings);
            }
            let bytes =
                if shape.placeholders.is_empty() { text.len() } else { placeholder::sampled(text, shape).len() };
            if let Some(max) = shape.max_bytes.filter(|max| bytes > *max) {
                let ja_chars = max / 3;
                findings.fault(Fault::new(
                    path,
                    format!("{bytes} バイトあります。{max} バイト（全角 {ja_chars} 文字）以内にしてください。"),
                    format!("Has {bytes} bytes; the limit is {max}, which is {ja_chars} Japanese characters."),
                ));
            }
        }
        _ => {}
    }
}

/// Clean dates and clock times sort as text. Instants do not, if their offsets differ.
fn is_later(first: &str, second: &str) -> bool {
    match (first.parse::<Timestamp>(), second.parse::<Timestamp>()) {
        (Ok(first), Ok(second)) => first > second,
        _ => first > second,
    }
}

impl Rule {
    fn apply(&'static self, object: &Value, path: &Path, findings: &mut Findings) {
        let mut fault = |name: &str, ja, en| findings.fault(Fault::new(Path::Key(path, name), ja, en));
        match self {
            Self::AtMostOne(names) | Self::ExactlyOne(names) => {
                let mut given = names.iter().filter(|name| is_given(object, name));
                let listed = || (names.join("・"), names.join(", "));
                match (given.next(), given.next()) {
                    (_, Some(second)) => {
                        let (ja, en) = listed();
                        fault(second, format!("{ja} は同時に指定できません。"), format!("Give only one of {en}."));
                    }
                    (None, _) if matches!(self, Self::ExactlyOne(_)) => {
                        let (ja, en) = listed();
                        fault(&names[0], format!("{ja} のいずれかが必要です。"), format!("Give one of {en}."));
                    }
                    _ => {}
                }
            }
            Self::AtLeastOne(names) if !names.iter().any(|name| is_given(object, name)) => {
                let (ja, en) = (names.join("・"), names.join(", "));
                fault(&names[0], format!("{ja} の 1 つ以上が必要です。"), format!("Give at least one of {en}."));
            }
            Self::Ordered([first, second]) => {
                let reversed = match (field(object, first), field(object, second)) {
                    (Some(Value::String(first)), Some(Value::String(second))) => is_later(first, second),
                    (Some(Value::Number(first)), Some(Value::Number(second))) => first.as_f64() > second.as_f64(),
                    _ => false,
                };
                if reversed {
                    fault(
                        second,
                        format!("{first} 以上（以降）にしてください。"),
                        format!("Must not come before {first}."),
                    );
                }
            }
            Self::RequiresWhen { when, fields } if when.holds(object) => {
                for name in fields.iter().filter(|name| !is_given(object, name)) {
                    let (ja, en) = when.wording();
                    fault(name, format!("{ja}は必須です。"), format!("Required {en}."));
                }
            }
            Self::ForbidsWhen { when, fields } if when.holds(object) => {
                for name in fields.iter().filter(|name| is_given(object, name)) {
                    let (ja, en) = when.wording();
                    fault(name, format!("{ja}は指定できません。"), format!("Not allowed {en}."));
                }
            }
            Self::WarnWhen { when, message } if when.holds(object) => findings.warn(message),
            _ => {}
        }
    }
}
