//! Reads a request as the Laravel package does, and refuses what its rules would, under the same key.

use std::sync::OnceLock;

use jsonschema::Validator;
use serde_json::{Map, Value, json};

use super::refusal::{Answer, Refusal};
use crate::contract::{TOOLS, Tool};
use crate::schema::{Findings, Format, Path, Shape, ValueKind, apply_rules, with_samples};

/// Adds the URL's fields to the body's `input`, and checks the whole. Nothing is normalised: that is the server's job.
pub fn accept(tool: &Tool, mut body: Map<String, Value>, url_fields: &str) -> Answer {
    static PREPARED: [OnceLock<(Shape, Validator)>; TOOLS.len()] = [const { OnceLock::new() }; TOOLS.len()];
    let (shape, validator) =
        PREPARED[tool.id as usize].get_or_init(|| (Shape::parse(tool.request_schema), validator(tool)));
    if let Value::Object(input) = body.entry("input").or_insert(Value::Null) {
        form_urlencoded::parse(url_fields.as_bytes()).for_each(|(key, text)| add_field(input, shape, &key, &text));
    }
    let (body, is_write) = (Value::Object(body), tool.write.is_some());
    let mut sampled = body.clone();
    if is_write {
        sampled["input"] = with_samples(&body["input"], shape).into_owned();
    }
    let fault = validator.validate(&sampled).err();
    let fault = fault.map(|error| (error.instance_path().as_str()[1..].replace('/', "."), error.masked().to_string()));
    let Some((key, message)) = fault.or_else(|| broken_rule(&body["input"], shape, is_write, "input".into())) else {
        return Ok(body);
    };
    Err(Refusal::invalid(key.strip_prefix("input.").filter(|_| !is_write).unwrap_or(&key), message))
}

fn validator(tool: &Tool) -> Validator {
    let input: Value = serde_json::from_str(tool.request_schema).expect("the generator writes JSON");
    let text = json!({"type": "string"});
    let fields = json!({"key": text, "state": text});
    let state = json!({"type": "object", "properties": fields, "required": ["key", "state"], "maxProperties": 2});
    let fields = json!({"key": text, "state": text, "location_id": {"type": "integer"}});
    let item = json!({"type": "object", "properties": fields, "required": ["key", "state", "location_id"], "maxProperties": 3});
    let body = json!({
        "input": input, "operation_id": text, "expected": {"type": "array", "items": state},
        "items": {"type": "array", "items": item, "minItems": 1},
    });
    let options = jsonschema::options().should_validate_formats(true);
    options.build(&json!({"properties": body})).expect("the generator writes valid schemas")
}

/// Only `name[]` makes a list, and only 0 and 1 are booleans. Any other spelling stays text, and so is refused.
fn add_field(input: &mut Map<String, Value>, shape: &Shape, key: &str, text: &str) {
    let (name, brackets) = key.split_at(key.find('[').unwrap_or(key.len()));
    let field = shape.properties.get(name);
    let value = match (field.map(|field| field.items.as_deref().unwrap_or(field).kind()), text) {
        (Some(ValueKind::Integer | ValueKind::Number), _) => {
            serde_json::from_str(text).map_or(text.into(), Value::Number)
        }
        (Some(ValueKind::Boolean), "0" | "1") => (text == "1").into(),
        _ => text.into(),
    };
    match (brackets, input.entry(name).or_insert(json!([]))) {
        ("", field) => *field = value,
        ("[]", Value::Array(items)) => items.push(value),
        (_, Value::Array(items)) if brackets.starts_with("[]") => items.push(json!([value])),
        (_, field) => *field = json!({brackets: value}),
    }
}

/// Laravel's key for a broken rule is the value that the rule is on: the innermost one that fails by itself.
fn broken_rule(value: &Value, shape: &'static Shape, is_write: bool, key: String) -> Option<(String, String)> {
    // JSON Schema takes these, and PHP does not: 1.0 or 2^63 as an integer, and a time with a small `t` or `z`.
    let is_lowercase = shape.format == Some(Format::DateTime) && value.as_str()?.contains(['t', 'z']);
    if is_lowercase || shape.kind() == ValueKind::Integer && !value.is_i64() {
        return Some((key, "value is not in its plain form".into()));
    }
    let fields = shape.properties.iter().filter_map(|(name, field)| Some((name.clone(), value.get(name)?, field)));
    let items = value.as_array().into_iter().flatten().enumerate();
    let items = items.filter_map(|(index, item)| Some((index.to_string(), item, shape.items.as_deref()?)));
    let inner = |(step, value, shape)| broken_rule(value, shape, is_write, format!("{key}.{step}"));
    fields.chain(items).find_map(inner).or_else(|| {
        let mut findings = Findings::default();
        apply_rules(value, shape, is_write, &Path::Root, &mut findings);
        findings.faults.pop().map(|fault| (key, fault.en))
    })
}
