//! Changes to a valid request, worked out from its schema, so that a new tool or field needs no new test.

use serde_json::{Value, json};

/// Sets the field at a JSON pointer, or removes it.
#[derive(Clone, Debug)]
pub struct Change {
    pub pointer: String,
    pub value: Option<Value>,
}

impl Change {
    pub fn applied_to(&self, original: &Value) -> Value {
        let mut changed = original.clone();
        let (parent, name) = self.pointer.rsplit_once('/').unwrap();
        match (changed.pointer_mut(parent).unwrap(), self.value.clone()) {
            (Value::Array(items), Some(value)) => items[name.parse::<usize>().unwrap()] = value,
            (Value::Object(fields), None) => drop(fields.shift_remove(name)),
            (parent, value) => parent[name] = value.unwrap(),
        }
        changed
    }
}

#[derive(Default)]
pub struct Changes {
    /// Each breaks the schema of the field that it changes.
    pub invalid: Vec<Change>,
    /// Each suits its own field, and may or may not break a rule across fields.
    pub plausible: Vec<Change>,
}

impl Changes {
    /// A query has no types, null or empty list, so there are fewer ways to get one wrong.
    pub fn of(schema: &Value, request: &Value, is_query: bool) -> Self {
        let mut changes = Self::default();
        changes.inside(schema, request, "", is_query);
        changes
    }

    fn inside(&mut self, schema: &Value, value: &Value, pointer: &str, is_query: bool) {
        if let Some(first) = value.get(0) {
            self.field(&schema["items"], Some(first), format!("{pointer}/0"), is_query);
        }
        let Some(fields) = schema["properties"].as_object() else { return };
        self.invalid.push(Change { pointer: format!("{pointer}/unheard_of"), value: Some(json!(1)) });
        for (name, field) in fields {
            let pointer = format!("{pointer}/{name}");
            if value.get(name).is_some() {
                let is_required = schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
                let list = if is_required { &mut self.invalid } else { &mut self.plausible };
                list.push(Change { pointer: pointer.clone(), value: None });
            }
            self.field(field, value.get(name), pointer, is_query);
        }
    }

    fn field(&mut self, schema: &Value, value: Option<&Value>, pointer: String, is_query: bool) {
        let set = |value| Change { pointer: pointer.clone(), value: Some(value) };
        self.invalid.extend(wrong_values(schema, is_query).into_iter().map(set));
        self.plausible.extend(right_values(schema).into_iter().map(set));
        if let Some(value) = value {
            self.inside(schema, value, &pointer, is_query);
        }
    }
}

fn wrong_values(schema: &Value, is_query: bool) -> Vec<Value> {
    let (mut wrong, only_in_json) = match schema["type"].as_str().unwrap() {
        "string" => (vec![json!(["text"])], vec![json!(7)]),
        "integer" => (vec![json!("seven"), json!(""), json!(1.5), json!(u64::MAX)], vec![json!(true)]),
        "number" => (vec![json!("seven"), json!("")], vec![json!(true)]),
        "boolean" => (vec![json!("maybe"), json!("")], vec![json!(2)]),
        "array" => (vec![json!("text"), json!("")], vec![json!({"key": 1})]),
        _ => (vec![], vec![json!("text"), json!(""), json!([1])]),
    };
    let limit = |keyword: &str| schema[keyword].as_u64().map(|limit| limit as usize);
    if !is_query {
        wrong.extend(only_in_json.into_iter().chain([Value::Null]));
        wrong.extend(limit("minProperties").map(|_| json!({})));
    }
    wrong.extend(schema["minimum"].as_i64().map(|least| json!(least - 1)));
    wrong.extend(schema["maximum"].as_i64().map(|most| json!(most + 1)));
    wrong.extend(limit("minLength").map(|least| json!("あ".repeat(least - 1))));
    wrong.extend(limit("maxLength").map(|most| json!("a".repeat(most + 1))));
    wrong.extend(limit("max_bytes").map(|most| json!("あ".repeat(most / 3 + 1))));
    if ["enum", "format", "pattern"].iter().any(|keyword| schema.get(keyword).is_some()) {
        wrong.extend([json!("not one!"), json!(" "), json!("2026-02-30T25:00")]);
    }
    match schema["format"].as_str() {
        Some("date") => wrong.push(json!("2026-02-30")),
        Some("date-time") => wrong.extend([json!("2026-02-30T00:00:00+09:00"), json!("2026-12-01T00:00:00")]),
        _ => {}
    }
    if let Some(items) = schema.get("items") {
        let item = right_values(items).swap_remove(0);
        let repeats = schema.get("uniqueItems").or(schema.get("unique_by")).map(|_| 2);
        let too_few = limit("minItems").map(|least| least - 1).filter(|count| *count > 0 || !is_query);
        wrong.extend([repeats, too_few].into_iter().flatten().map(|count| json!(vec![&item; count])));
        wrong.extend(limit("maxItems").map(|most| (0..=most).map(|nth| numbered(&item, nth)).collect()));
    }
    wrong
}

/// An item unlike the others of its list, so that only the list's length is wrong.
fn numbered(item: &Value, nth: usize) -> Value {
    match item {
        Value::Number(_) => json!(nth + 1),
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), numbered(field, nth))).collect(),
        Value::String(text) if text.parse::<jiff::civil::Date>().is_ok() => json!(format!("{}-01-01", 2000 + nth)),
        other => other.clone(),
    }
}

/// Values at the edges of what the field takes, and text that a careless backend would trim or unescape.
fn right_values(schema: &Value) -> Vec<Value> {
    let limit = |keyword: &str| schema[keyword].as_u64().map(|limit| limit as usize);
    match schema["type"].as_str().unwrap() {
        _ if schema.get("enum").is_some() => schema["enum"].as_array().unwrap().clone(),
        "boolean" => vec![json!(true), json!(false)],
        "integer" | "number" => ["minimum", "maximum"].map(|edge| schema.get(edge).cloned().unwrap_or(json!(2))).into(),
        "array" => vec![json!(
            (0..limit("minItems").unwrap_or(1))
                .map(|nth| numbered(&right_values(&schema["items"])[0], nth))
                .collect::<Vec<_>>()
        )],
        "object" => {
            let required = schema["required"].as_array().into_iter().flatten().map(|name| name.as_str().unwrap());
            vec![required.map(|name| (name, right_values(&schema["properties"][name]).swap_remove(0))).collect()]
        }
        _ => {
            let longest =
                limit("max_bytes").map(|bytes| bytes / 3).or(limit("maxLength")).map(|most| "あ".repeat(most));
            let texts = [
                " 渋谷 & <b>+%20 ",
                "2026-12-01",
                "2036-12-01",
                "2026-12-01T00:00:00+09:00",
                "2036-12-01T08:59:59+09:00",
            ];
            let texts = texts
                .into_iter()
                .chain(["https://example.com/a?b=1&c", "24:00", "03-0000-0000", "01JGXZ5V8K3M4N6P7Q8R9S0T1V"])
                .chain(longest.as_deref());
            let validator = jsonschema::options().should_validate_formats(true).build(schema).unwrap();
            let fitting: Vec<_> = texts.map(|text| json!(text)).filter(|text| validator.is_valid(text)).collect();
            assert!(!fitting.is_empty(), "add a text here that satisfies {schema}");
            // Any text suits a plain string, and the first and last say the most.
            let is_plain = fitting.len() > 4;
            if is_plain { vec![fitting[0].clone(), fitting[fitting.len() - 1].clone()] } else { fitting }
        }
    }
}
