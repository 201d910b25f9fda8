//! Many models fill each argument that they have no use for with a blank: `""`, `0`, `[]`, `{}` or `"null"`.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::path::Path;
use super::scalar;
use super::shape::{Rule, Shape, ValueKind};
use crate::contract::Fault;

/// A model that fills every field of 2,000 items need not be told of each.
const MAX_REPORTED: usize = 100;

/// Whether a value is a blank. `false` never is, and `0` is not if the field allows it.
pub fn is_blank(value: &Value, shape: &Shape) -> bool {
    match &*unpacked(value, shape) {
        Value::Null => true,
        Value::Bool(_) => false,
        Value::Number(number) => number.as_f64() == Some(0.0) && !takes_zero(shape.element()),
        Value::String(text) => match text.trim() {
            "" | "[]" | "{}" => true,
            "0" => !takes_zero(shape.element()) && !shape.element().takes_any_text(),
            word => ["null", "undefined"].iter().any(|null| word.eq_ignore_ascii_case(null)),
        },
        Value::Array(items) => items.iter().all(|item| is_blank(item, shape.element())),
        Value::Object(fields) => {
            let shape = shape.element();
            // An object whose required fields are blank is blank too, even if its optional flags are false.
            let needs_field =
                !shape.required.is_empty() || shape.rules.iter().any(|rule| matches!(rule, Rule::AtLeastOne(_)));
            let is_filler = |name: &String| needs_field && !shape.required.contains(name);
            fields.iter().all(|(name, value)| {
                let field = shape.properties.get(name);
                field.is_some_and(|field| is_blank(value, field) || *value == false && is_filler(name))
            })
        }
    }
}

fn takes_zero(shape: &Shape) -> bool {
    let is_in_range = shape.minimum.is_none_or(|min| min <= 0.0) && shape.maximum.is_none_or(|max| max >= 0.0);
    shape.kind() == ValueKind::Boolean || matches!(shape.kind(), ValueKind::Integer | ValueKind::Number) && is_in_range
}

/// An object or a list that came as JSON text, parsed.
fn unpacked<'a>(value: &'a Value, shape: &Shape) -> Cow<'a, Value> {
    scalar::json_in_text(value, shape).map_or(Cow::Borrowed(value), Cow::Owned)
}

/// For a blank that is still there once `drop_optional` has run. It must not invite the model to invent a value.
pub fn fault(shape: &Shape, path: &Path) -> Fault {
    match shape.narrows || shape.strict {
        true => Fault::new(
            path,
            "空の値を無視すると、書き込みが意図より広く、または早く行われます。値を指定するか、既定でよければ省略するか null にしてください。",
            "Ignoring this blank would make the write do more. Give a value; if the default is meant, leave it out or send null.",
        ),
        false => Fault::new(
            path,
            "空の値では、指定も消去もできません。実際の値を調べるかユーザーに確認し、推測はしないでください。",
            "A blank is no value, and erases nothing. Look up the real value or ask the user; do not guess.",
        ),
    }
}

/// Removes the blanks that stand for absent arguments, and returns the first of their paths.
pub fn drop_optional(arguments: &mut Value, shape: &Shape) -> Vec<String> {
    let token = shape.properties.get("confirm_token");
    let has_token = token.is_some_and(|token| !is_blank(&arguments["confirm_token"], token));
    let mut dropper = Dropper { has_token, dropped: Vec::new() };
    dropper.value(arguments, shape, &Path::Root);
    dropper.dropped
}

struct Dropper {
    /// An approval supplies what the call leaves out, and nothing but what it approved can run.
    has_token: bool,
    dropped: Vec<String>,
}

impl Dropper {
    fn value(&mut self, value: &mut Value, shape: &Shape, path: &Path) {
        if let Some(parsed) = scalar::json_in_text(value, shape) {
            *value = parsed;
        }
        match (value, &shape.items) {
            (Value::Object(fields), None) => self.object(fields, shape, path),
            (Value::Object(only), Some(item)) => self.object(only, item, &Path::Index(path, 0)),
            (Value::Array(items), Some(item)) => {
                for (index, value) in items.iter_mut().enumerate() {
                    self.value(value, item, &Path::Index(path, index));
                }
            }
            _ => {}
        }
    }

    fn object(&mut self, given: &mut Map<String, Value>, shape: &Shape, parent: &Path) {
        let narrows = |(name, field): (&String, &Shape)| {
            field.narrows && given.get(name).is_some_and(|value| !is_blank(value, field))
        };
        let may_drop_narrowing = self.has_token || shape.properties.iter().any(narrows);
        let may_drop_required = self.has_token && matches!(parent, Path::Root);
        for (position, (name, field)) in shape.properties.iter().enumerate() {
            let path = Path::Key(parent, name);
            let Some(value) = given.get_mut(name).filter(|_| !path.is_dry_run()) else { continue };
            if !is_blank(value, field) {
                self.value(value, field, &path);
            } else if (may_drop_required || !shape.requires(position))
                && (value.is_null() || !field.strict && (may_drop_narrowing || !field.narrows))
            {
                given.swap_remove(name);
                self.dropped.extend((self.dropped.len() < MAX_REPORTED).then(|| path.to_string()));
            }
        }
    }
}
