//! Validates a value, such as a default or an example, against a schema and its rules.

use std::cmp::Ordering;

use jsonschema::error::ValidationErrorKind;
use jsonschema::{PatternOptions, Validator};
use regex::Regex;
use serde_json::{Value, json};

use super::report::{At, Report};
use crate::describe::words;
use crate::fault::{Code, suggest};
use crate::model::{Condition, Form, Format, Rule, Schema};

/// One way in which a value breaks its schema.
struct Violation {
    /// A JSON pointer into the value.
    pointer: String,
    message: String,
    help: Option<String>,
}

/// Reports the violations, and returns whether there was none.
pub(super) fn check(schema: &Schema, value: &Value, at: &At, code: Code, report: &mut Report) -> bool {
    let what = if code == Code::BadDefault { "default" } else { "example" };
    let mut found = violations(schema, &with_samples(schema, value));
    found.retain(|violation| parts_along(schema, &violation.pointer).all(|part| !part.has_fault));
    let is_valid = found.is_empty();
    for Violation { pointer, message, help } in found {
        let help = help.unwrap_or_else(|| format!("correct the {what}, or else the schema"));
        report.add(&at.below(&pointer), code, format!("the {what} breaks its schema: {message}"), help);
    }
    is_valid
}

pub(super) fn pattern(pattern: &str, at: &At, report: &mut Report) {
    // A `pattern` is read as JSON Schema reads it, and `matches` by the regex crate. Both must suit either.
    if validator(&json!({"pattern": pattern})).is_none() || Regex::new(pattern).is_err() {
        let help = "close every bracket; look-around and back-references are not supported";
        report.add(at, Code::BadPattern, "this is not a regular expression that the server can run", help);
    }
}

/// With the engine that refuses look-around and back-references, so that every pattern runs in linear time.
fn validator(schema: &Value) -> Option<Validator> {
    let options = jsonschema::draft202012::options().should_validate_formats(true);
    options.with_pattern_options(PatternOptions::regex()).build(schema).ok()
}

/// The value with each placeholder that its schema allows filled in.
fn with_samples(schema: &Schema, value: &Value) -> Value {
    match value {
        Value::String(text) => {
            let filled = schema.placeholders.iter().fold(text.clone(), |text, (name, placeholder)| {
                text.replace(&["{{", name, "}}"].concat(), placeholder.sample(schema.format == Some(Format::Uri)))
            });
            filled.into()
        }
        Value::Array(items) => items.iter().map(|item| with_samples(schema.element(), item)).collect(),
        Value::Object(fields) => {
            let sampled = |name, value: &Value| {
                schema.properties.get(name).map_or(value.clone(), |field| with_samples(field, value))
            };
            fields.iter().map(|(name, value)| (name.clone(), sampled(name, value))).collect()
        }
        other => other.clone(),
    }
}

/// Every way in which a clean value breaks a schema, the catalog's own keywords and rules included.
fn violations(schema: &Schema, value: &Value) -> Vec<Violation> {
    let mut found = vec![];
    let Some(validator) = validator(&schema.closed(Form::Enforced)) else { return found };
    for error in validator.iter_errors(value) {
        let pointer = error.instance_path().to_string();
        if let ValidationErrorKind::AdditionalProperties { unexpected } = error.kind() {
            let known = &parts_along(schema, &pointer).last().unwrap_or(schema).properties;
            found.extend(unexpected.iter().map(|name| Violation {
                pointer: format!("{pointer}/{}", name.replace('~', "~0").replace('/', "~1")),
                message: format!("there is no field `{name}`"),
                help: Some(suggest(name, known.keys().map(String::as_str))),
            }));
        } else {
            found.push(Violation { pointer, message: error.to_string(), help: None });
        }
    }
    own_keywords(schema, value, "", &mut found);
    found
}

/// The schema of a value, and of each of its parts on the way to a pointer.
fn parts_along<'a>(schema: &'a Schema, pointer: &str) -> impl Iterator<Item = &'a Schema> {
    let mut steps = pointer.split('/').skip(1);
    std::iter::successors(Some(schema), move |schema| schema.properties.get(steps.next()?).or(schema.items.as_deref()))
}

fn own_keywords(schema: &Schema, value: &Value, pointer: &str, found: &mut Vec<Violation>) {
    let mut add = |message| found.push(Violation { pointer: pointer.to_owned(), message, help: None });
    match value {
        Value::String(text) if schema.max_bytes.is_some_and(|max| text.len() > max as usize) => {
            add(format!("{} bytes is over `max_bytes`", text.len()));
        }
        Value::Array(items) => {
            if let Some(field) = &schema.unique_by {
                let mut seen = std::collections::HashSet::new();
                if !items.iter().filter_map(|item| item.get(field)).all(|key| seen.insert(key)) {
                    add(format!("two items have the same `{field}`"));
                }
            }
            for (index, item) in items.iter().enumerate() {
                own_keywords(schema.element(), item, &format!("{pointer}/{index}"), found);
            }
        }
        Value::Object(fields) => {
            schema.rules.iter().filter(|rule| !holds(rule, schema, value)).for_each(|rule| add(words::rule(rule).en));
            for (name, value) in fields {
                if let Some(field) = schema.properties.get(name) {
                    own_keywords(field, value, &format!("{pointer}/{name}"), found);
                }
            }
        }
        _ => {}
    }
}

fn holds(rule: &Rule, schema: &Schema, object: &Value) -> bool {
    let count = |paths: &[String]| paths.iter().filter(|path| given(schema, object, path).is_some()).count();
    match rule {
        Rule::AtMostOne(paths) => count(paths) <= 1,
        Rule::ExactlyOne(paths) => count(paths) == 1,
        Rule::AtLeastOne(paths) => count(paths) >= 1,
        Rule::Ordered([low, high]) => {
            let [low, high] = [low, high].map(|path| magnitude(schema.field(path)?, given(schema, object, path)?));
            low.zip(high).is_none_or(|(low, high)| low.partial_cmp(&high) != Some(Ordering::Greater))
        }
        Rule::RequiresWhen { when, fields } => !applies(when, schema, object) || count(fields) == fields.len(),
        Rule::ForbidsWhen { when, fields } => !applies(when, schema, object) || count(fields) == 0,
        Rule::WarnWhen { .. } => true,
    }
}

/// The value at a dotted path, or its default, unless that is `false`.
fn given<'a>(schema: &'a Schema, object: &'a Value, path: &str) -> Option<&'a Value> {
    let (_, value) = path.split('.').try_fold((schema, object), |(schema, object), name| {
        let field = schema.properties.get(name)?;
        Some((field, object.get(name).or(field.default.as_ref())?))
    })?;
    (*value != false).then_some(value)
}

fn applies(Condition { field, among, matches }: &Condition, schema: &Schema, object: &Value) -> bool {
    let Some(value) = given(schema, object, field) else { return false };
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    match matches {
        Some(pattern) => {
            Regex::new(pattern).ok().zip(value.as_str()).is_some_and(|(pattern, text)| pattern.is_match(text))
        }
        None => among.is_empty() || items.iter().any(|item| among.iter().any(|listed| item == listed)),
    }
}

/// Where a number, clock, date or date-time stands in its order. The last two are in seconds.
pub(super) fn magnitude(schema: &Schema, value: &Value) -> Option<f64> {
    let Some(text) = value.as_str() else { return value.as_f64() };
    let instant = match schema.format? {
        Format::Date => format!("{text}T00:00:00Z").parse::<jiff::Timestamp>(),
        Format::DateTime => text.parse(),
        Format::Clock | Format::Uri => return text.replace(':', ".").parse().ok(),
    };
    instant.ok().map(|instant| instant.as_second() as f64)
}
