//! Turns a change's values before and after into rows of text. Nothing is left out: a key without a label in the
//! catalog appears under its own name. The style sheet makes a post's rows look like the post.

use std::collections::HashSet;
use std::sync::LazyLock;

use jiff::tz::TimeZone;
use serde_json::{Map, Value};

use crate::contract::{Change, LABELS, TOOLS, Text};
use crate::pages::words::{Words, day, moment, t, verbatim};

pub struct Difference {
    pub label: Words,
    /// What both sides share, such as the review that a reply is to.
    pub same: Vec<Row>,
    /// Empty when something is added.
    pub before: Vec<Row>,
    /// Empty when something is removed.
    pub after: Vec<Row>,
}

pub struct Row {
    /// The key, for the style sheet, if it is one of the catalog's.
    pub class: &'static str,
    /// None for the changed field's own value.
    pub label: Option<Words>,
    /// One for each item of a list.
    pub lines: Vec<Vec<Part>>,
}

pub struct Part {
    pub label: Option<Words>,
    pub value: Words,
}

/// Keys with their enum values and formats. A reply that happens to read `OFFER` or `2027-01-01` must stay as written.
static MEANINGS: LazyLock<HashSet<(String, String)>> = LazyLock::new(|| {
    let mut meanings = HashSet::new();
    let schemas =
        TOOLS.iter().filter(|tool| tool.write.is_some()).flat_map(|tool| [tool.arguments_schema, tool.answer_schema]);
    schemas.flat_map(serde_json::from_str::<Value>).for_each(|schema| gather("", &schema, &mut meanings));
    meanings
});

fn gather(key: &str, schema: &Value, meanings: &mut HashSet<(String, String)>) {
    let words = schema["enum"].as_array().into_iter().flatten().chain([&schema["format"]]);
    meanings.extend(words.filter_map(Value::as_str).map(|word| (key.to_owned(), word.to_owned())));
    schema["properties"].as_object().into_iter().flatten().for_each(|(key, schema)| gather(key, schema, meanings));
    if let Some(items) = schema.get("items") {
        gather(key, items, meanings);
    }
}

impl Difference {
    pub fn of(change: &Change, zone: &TimeZone) -> Self {
        let (mut before, mut after, mut same) = (change.before.clone(), change.after.clone(), Map::new());
        if before != after
            && let (Value::Object(before), Value::Object(after)) = (&mut before, &mut after)
        {
            same = before
                .iter()
                .filter(|(key, value)| after.get(*key) == Some(value))
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect();
            [before, after].into_iter().for_each(|side| side.retain(|key, _| !same.contains_key(key)));
        }
        let side = |value: &Value| rows(&change.field, None, value, zone);
        Self { label: label(&change.field), same: side(&same.into()), before: side(&before), after: side(&after) }
    }

    pub fn after_only(change: &Change, zone: &TimeZone) -> Self {
        Self::of(&Change { before: Value::Null, ..change.clone() }, zone)
    }

    pub fn is_addition(&self) -> bool {
        self.before.is_empty() && self.same.is_empty()
    }

    pub fn is_removal(&self) -> bool {
        self.after.is_empty() && self.same.is_empty()
    }
}

pub fn before(change: &Change, zone: &TimeZone) -> Vec<Row> {
    rows(&change.field, None, &change.before, zone)
}

fn rows(key: &str, heading: Option<Words>, value: &Value, zone: &TimeZone) -> Vec<Row> {
    let items = match value {
        Value::Null => &[],
        Value::Object(fields) => {
            return fields.iter().flat_map(|(key, value)| rows(key, Some(label(key)), value, zone)).collect();
        }
        Value::Array(items) => items.as_slice(),
        scalar => std::slice::from_ref(scalar),
    };
    let lines: Vec<_> = items.iter().map(|item| parts(key, None, item, zone)).collect();
    let class = entry(key).map_or("", |(word, _)| word);
    if lines.is_empty() { Vec::new() } else { vec![Row { class, label: heading, lines }] }
}

/// An item of a list, on one line: `月曜日 開店 10:00 閉店 20:00`.
fn parts(key: &str, heading: Option<Words>, value: &Value, zone: &TimeZone) -> Vec<Part> {
    let (label, value) = match value {
        Value::Null => return Vec::new(),
        Value::Array(items) => return items.iter().flat_map(|item| parts(key, heading.clone(), item, zone)).collect(),
        Value::Object(fields) => {
            return fields.iter().flat_map(|(key, value)| parts(key, Some(label(key)), value, zone)).collect();
        }
        // Beside other parts a flag is just its name, or nothing.
        Value::Bool(is_set) if heading.is_some() => {
            return heading.filter(|_| *is_set).map(|value| Part { label: None, value }).into_iter().collect();
        }
        Value::Bool(true) => (None, t("はい", "Yes")),
        Value::Bool(false) => (None, t("いいえ", "No")),
        Value::Number(number) => (heading, stars(key, value).unwrap_or_else(|| verbatim(&number.to_string()))),
        Value::String(text) => {
            meaning(key, text, zone).map_or_else(|| (heading, verbatim(text)), |words| (None, words))
        }
    };
    vec![Part { label, value }]
}

fn meaning(key: &str, text: &str, zone: &TimeZone) -> Option<Words> {
    let has = |word: &str| MEANINGS.contains(&(key.to_owned(), word.to_owned()));
    if has("date-time") {
        text.parse().ok().map(|instant| moment(instant, zone))
    } else if has("date") {
        text.parse().ok().map(day)
    } else {
        has(text).then(|| label(text))
    }
}

fn stars(key: &str, value: &Value) -> Option<Words> {
    let lit = value.as_u64().filter(|stars| key == "rating" && *stars <= 5)? as usize;
    Some(verbatim(&("★".repeat(lit) + &"☆".repeat(5 - lit))))
}

fn label(word: &str) -> Words {
    entry(word).map_or_else(|| verbatim(word), |(_, text)| text.into())
}

fn entry(word: &str) -> Option<(&'static str, Text)> {
    LABELS.binary_search_by_key(&word, |(word, _)| word).ok().map(|index| LABELS[index])
}
