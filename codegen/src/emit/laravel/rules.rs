//! A request's schema as Laravel validation rules.

use super::php::{self, File, string, strings};
use crate::model::{CLOCK_PATTERN, Condition, Format, Rule, Schema, Tool, Type};

/// The PHP array of rules by path. The request itself is under `input`, so that it can have rules too.
pub fn table(file: &mut File, tool: &Tool) -> String {
    let request = tool.checked_request();
    let entries = request.walk().into_iter().map(|(path, schema)| {
        let key = format!("input.{}", path.replace("[]", ".*"));
        let rules = rules(file, schema, tool.is_write());
        let list = if schema.ty == Type::Object || !schema.placeholders.is_empty() {
            php::tall_array(&rules)
        } else {
            format!("[{}]", rules.join(", "))
        };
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
    let is_filled = !schema.placeholders.is_empty();
    let max = schema.max_length.filter(|_| !is_filled).or(schema.max_items).map(Into::into);
    rules.extend(schema.minimum.clone().or(min).map(|min| format!("'min:{min}'")));
    rules.extend(schema.maximum.clone().or(max).map(|max| format!("'max:{max}'")));

    if !schema.choices.is_empty() {
        let rule = file.import_outside(r"Illuminate\Validation\Rule");
        rules.push(format!("{rule}::in({})", strings(&schema.choices)));
    }
    let mut checks = vec![];
    checks.extend(schema.format.map(|format| match format {
        Format::Date => string("date_format:Y-m-d"),
        Format::DateTime => format!("{check}::instant()"),
        Format::Uri => format!("{check}::uri()"),
        Format::Clock => format!("{check}::matches({})", string(CLOCK_PATTERN)),
    }));
    checks.extend(schema.pattern.iter().map(|pattern| format!("{check}::matches({})", string(pattern))));
    checks.extend(schema.max_bytes.map(|bytes| format!("{check}::maxBytes({bytes})")));
    let is_text = schema.ty == Type::String && schema.choices.is_empty();
    if is_write && is_text && schema.format.is_none_or(|format| format == Format::Uri) {
        let unfilled = file.import(r"Validation\Unfilled");
        rules.push(format!("{unfilled}::only({})", strings(schema.placeholders.keys())));
        if is_filled {
            checks.extend(schema.max_length.map(|max| format!("{unfilled}::maxLength({max})")));
            let kind = if schema.format.is_some() { "link" } else { "text" };
            checks = checks.iter().map(|check| format!("{unfilled}::{kind}({check})")).collect();
        }
    }
    rules.extend(checks);
    rules.extend(schema.unique_items.then(|| format!("{check}::unique()")));
    rules.extend(schema.unique_by.iter().map(|key| format!("{check}::unique({})", string(key))));
    if is_write && is_text && schema.format.is_none() {
        rules.push(format!(
            "{}::{}()",
            file.import(r"Validation\Text"),
            if schema.single_line { "line" } else { "lines" }
        ));
    }
    for call in hours(schema) {
        rules.push(format!("{}::{call}", file.import(r"Validation\Hours")));
    }
    for call in span_lists(schema) {
        rules.push(format!("{}::{call}", file.import(r"Validation\Spans")));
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

/// For an object that has a list of spans, and for a list of such objects.
fn span_lists(schema: &Schema) -> Vec<String> {
    let object = schema.element();
    let lists = object.properties.iter().filter(|(_, field)| field.disjoint);
    let calls = lists.filter_map(|(list, field)| {
        let (open, close, _) = field.element().spans().next()?;
        let names = [list, open, close].map(string).join(", ");
        match schema.ty {
            Type::Object => Some(format!("ofObject({}, {names})", strings(object.dates()))),
            _ => Some(format!("ofList({}, {names})", string(schema.disjoint_by.as_ref()?))),
        }
    });
    calls.collect()
}

fn across(rule: &Rule) -> Option<String> {
    Some(match rule {
        Rule::AtMostOne(fields) => format!("atMostOne({})", strings(fields)),
        Rule::ExactlyOne(fields) => format!("exactlyOne({})", strings(fields)),
        Rule::AtLeastOne(fields) => format!("atLeastOne({})", strings(fields)),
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
