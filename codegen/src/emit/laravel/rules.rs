//! A request's schema as Laravel validation rules.

use super::php::{self, File, string, strings};
use crate::model::{CLOCK_PATTERN, Condition, Format, Rule, Schema, Tool, Type};

/// The PHP array of rules by path. The request itself is under `input`, so that it can have rules too.
pub fn table(file: &mut File, tool: &Tool) -> String {
    let mut request = tool.request.clone();
    request.rules.extend(tool.limits.period.iter().map(|ends| Rule::Ordered([ends.since.clone(), ends.until.clone()])));
    let entries = request.walk().into_iter().map(|(path, schema)| {
        let key = format!("input.{}", path.replace("[]", ".*"));
        let rules = rules(file, schema, tool.is_write());
        let list = if schema.ty == Type::Object { php::tall_array(&rules) } else { format!("[{}]", rules.join(", ")) };
        format!("{} => {list}", string(key.trim_end_matches('.')))
    });
    php::tall_array(&entries.collect::<Vec<_>>())
}

/// With `bail`, each rule may count on those before it. A field's presence is its parent's rule.
fn rules(file: &mut File, schema: &Schema, is_write: bool) -> Vec<String> {
    let check = file.import(r"Validation\Check");
    let mut rules = vec![string("bail")];
    rules.push(match schema.ty {
        Type::Object => {
            format!("{check}::object({}, {})", strings(schema.properties.keys()), strings(&schema.required))
        }
        Type::Array => format!("{check}::list()"),
        // On its own, `integer` takes `true` for 1.
        Type::Integer => "'numeric', 'integer'".to_owned(),
        Type::Number => string("numeric"),
        Type::Boolean => string("boolean"),
        Type::String | Type::Any => string("string"),
    });

    // Laravel's `min` and `max` measure a number's value, a string's characters and an array's items.
    let min = schema.min_length.or(schema.min_items).or(schema.min_properties).map(Into::into);
    let max = schema.max_length.or(schema.max_items).map(Into::into);
    rules.extend(schema.minimum.clone().or(min).map(|min| format!("'min:{min}'")));
    rules.extend(schema.maximum.clone().or(max).map(|max| format!("'max:{max}'")));

    if !schema.choices.is_empty() {
        let rule = file.import_outside(r"Illuminate\Validation\Rule");
        rules.push(format!("{rule}::in({})", strings(&schema.choices)));
    }
    rules.extend(schema.format.map(|format| match format {
        Format::Date => string("date_format:Y-m-d"),
        Format::DateTime => format!("{check}::instant()"),
        Format::Uri => format!("{check}::uri()"),
        Format::Clock => format!("{check}::matches({})", string(CLOCK_PATTERN)),
    }));
    rules.extend(schema.pattern.iter().map(|pattern| format!("{check}::matches({})", string(pattern))));
    rules.extend(schema.max_bytes.map(|bytes| format!("{check}::maxBytes({bytes})")));
    rules.extend(schema.unique_items.then(|| format!("{check}::unique()")));
    rules.extend(schema.unique_by.iter().map(|key| format!("{check}::unique({})", string(key))));
    let is_free_text = schema.ty == Type::String && schema.choices.is_empty() && schema.format.is_none();
    if is_write && is_free_text {
        rules.push(format!(
            "{}::{}()",
            file.import(r"Validation\Text"),
            if schema.single_line { "line" } else { "lines" }
        ));
    }
    for call in hours(schema) {
        rules.push(format!("{}::{call}", file.import(r"Validation\Hours")));
    }
    for call in schema.rules.iter().filter_map(across) {
        rules.push(format!("{}::{call}", file.import(r"Validation\Across")));
    }
    rules
}

fn hours(schema: &Schema) -> impl Iterator<Item = String> {
    let lengths = schema.spans().filter_map(|(open, close, field)| {
        let latest = field.overnight_until.as_ref()?;
        Some(format!("overnightUntil({}, {}, {})", string(open), string(close), string(latest)))
    });
    let overlaps = schema.disjoint_by.iter().zip(schema.element().spans()).map(|(day, (open, close, _))| {
        let week = strings(&schema.element().properties[day].choices);
        format!("disjoint({}, {}, {}, {week})", string(day), string(open), string(close))
    });
    lengths.chain(overlaps)
}

fn across(rule: &Rule) -> Option<String> {
    Some(match rule {
        Rule::AtMostOne(fields) => format!("atMostOne({})", strings(fields)),
        Rule::ExactlyOne(fields) => format!("exactlyOne({})", strings(fields)),
        Rule::Ordered([first, second]) => format!("ordered({}, {})", string(first), string(second)),
        Rule::RequiresWhen { when, fields } => format!("requiresWhen({}, {})", condition(when), strings(fields)),
        Rule::ForbidsWhen { when, fields } => format!("forbidsWhen({}, {})", condition(when), strings(fields)),
        // The server gives these warnings itself.
        Rule::WarnWhen { .. } => return None,
    })
}

fn condition(when: &Condition) -> String {
    let mut entries = vec![format!("'field' => {}", string(&when.field))];
    entries.extend((!when.among.is_empty()).then(|| format!("'in' => {}", strings(&when.among))));
    entries.extend(when.matches.iter().map(|pattern| format!("'matches' => {}", string(pattern))));
    format!("[{}]", entries.join(", "))
}
