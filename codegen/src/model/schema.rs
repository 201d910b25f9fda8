//! A schema with every `$ref` inlined, and its forms as JSON Schema.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Map, Number, Value, json};

use super::{DayEdge, Format, Language, Rule, Text, Type};
use crate::check::At;
use crate::describe;

pub const CLOCK_PATTERN: &str = "^(([01][0-9]|2[0-3]):[0-5][0-9]|24:00)$";

/// Only the fields that suit `ty` are set.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub ty: Type,
    pub nullable: bool,
    pub description: Option<Text>,
    pub default: Option<Value>,
    pub properties: IndexMap<String, Schema>,
    pub required: Vec<String>,
    pub min_properties: Option<u32>,
    pub rules: Vec<Rule>,
    /// Set on every array.
    pub items: Option<Box<Schema>>,
    pub min_items: Option<u32>,
    pub max_items: Option<u32>,
    pub unique_items: bool,
    pub unique_by: Option<String>,
    pub disjoint_by: Option<String>,
    /// The `enum`; empty when any string will do.
    pub choices: Vec<String>,
    pub minimum: Option<Number>,
    pub maximum: Option<Number>,
    pub min_length: Option<u32>,
    pub max_length: Option<u32>,
    pub max_bytes: Option<u32>,
    pub pattern: Option<String>,
    pub format: Option<Format>,
    pub whole_day: Option<DayEdge>,
    pub overnight_after: Option<String>,
    pub overnight_until: Option<String>,
    pub phone: Option<String>,
    pub single_line: bool,
    pub narrows: bool,
    pub opaque: bool,
    pub personal: bool,
    pub untrusted: bool,
    pub(crate) at: At,
    /// A reported fault leaves its type or its fields unknown.
    pub(crate) broken: bool,
    /// It has a reported fault, so no value is held against it: one mistake is one fault.
    pub(crate) unsound: bool,
}

/// Who a JSON Schema is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// The server: no prose, and the catalog's own keywords kept.
    Enforced,
    /// Anyone else: standard keywords only, and ours put into words.
    Advertised(Language),
}

impl Schema {
    pub fn new(ty: Type, description: Text) -> Schema {
        Schema { ty, description: Some(description), ..Schema::default() }
    }

    pub fn is_required(&self, name: &str) -> bool {
        self.required.iter().any(|required| required == name)
    }

    /// The schema of an array's items, and else this one.
    pub fn element(&self) -> &Schema {
        self.items.as_deref().unwrap_or(self)
    }

    /// The field at a dotted path, in which `rows[]` stands for the items of `rows`.
    pub fn field(&self, path: &str) -> Option<&Schema> {
        path.split('.').try_fold(self, |schema, step| match step.strip_suffix("[]") {
            Some(name) => schema.properties.get(name)?.items.as_deref(),
            None => schema.properties.get(step),
        })
    }

    /// Each span of this object: the names of its opening and closing times, and the closing time's schema.
    pub fn spans(&self) -> impl Iterator<Item = (&str, &str, &Schema)> {
        self.properties.iter().filter_map(|(close, field)| Some((field.overnight_after.as_deref()?, &**close, field)))
    }

    /// Adds a field that is always there.
    pub fn require(&mut self, name: &str, field: Schema) {
        self.properties.insert(name.to_owned(), field);
        self.required.push(name.to_owned());
    }

    /// Drops the fields whose names fail `keep`.
    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.properties.retain(|name, _| keep(name));
        self.required.retain(|name| keep(name));
    }

    /// This schema and all inside it, parents first, each with its path as `field` takes it.
    pub fn walk(&self) -> Vec<(String, &Schema)> {
        let mut found = vec![];
        let mut pending = vec![(String::new(), self)];
        while let Some((path, schema)) = pending.pop() {
            let dot = if path.is_empty() { "" } else { "." };
            pending.extend(schema.properties.iter().rev().map(|(name, field)| (format!("{path}{dot}{name}"), field)));
            pending.extend(schema.items.as_deref().map(|items| (format!("{path}[]"), items)));
            found.push((path, schema));
        }
        found
    }

    /// JSON Schema 2020-12 that refuses fields which are not declared, as the server does.
    pub fn closed(&self, form: Form) -> Value {
        self.to_json(form, true)
    }

    /// JSON Schema 2020-12 that leaves room for new fields, as all that a client is shown does.
    pub fn open(&self, form: Form) -> Value {
        self.to_json(form, false)
    }

    fn to_json(&self, form: Form, closed: bool) -> Value {
        let mut json = Keywords::default();
        if self.ty != Type::Any {
            json.set("type", Some(if self.nullable { json!([self.ty, "null"]) } else { json!(self.ty) }));
        }
        if let Form::Advertised(language) = form {
            json.set("description", describe::field(self, language));
        }
        if !self.choices.is_empty() {
            let choices = self.choices.iter().map(Some).chain(self.nullable.then_some(None));
            json.set("enum", Some(choices.collect::<Vec<_>>()));
        }
        let is_clock = self.format == Some(Format::Clock);
        json.set("format", self.format.filter(|_| !is_clock || form == Form::Enforced));
        json.set("pattern", if is_clock { Some(CLOCK_PATTERN) } else { self.pattern.as_deref() });
        json.set("minimum", self.minimum.as_ref());
        json.set("maximum", self.maximum.as_ref());
        json.set("minLength", self.min_length);
        json.set("maxLength", self.max_length);
        json.set("items", self.items.as_ref().map(|items| items.to_json(form, closed)));
        json.set("minItems", self.min_items);
        json.set("maxItems", self.max_items);
        json.flag("uniqueItems", self.unique_items);
        if self.ty == Type::Object && !self.opaque {
            let fields = self.properties.iter().map(|(name, field)| (name.clone(), field.to_json(form, closed)));
            json.0.insert("properties".to_owned(), fields.collect());
            json.set("required", Some(&self.required).filter(|required| !required.is_empty()));
            // In strict mode openai-agents makes a model fill every field of an object that has this keyword.
            json.set("minProperties", self.min_properties.filter(|_| closed));
            json.set("additionalProperties", closed.then_some(false));
        }
        json.set("default", self.default.as_ref());
        if form == Form::Enforced {
            json.set("max_bytes", self.max_bytes);
            json.set("unique_by", self.unique_by.as_ref());
            json.set("whole_day", self.whole_day);
            json.set("overnight_after", self.overnight_after.as_ref());
            json.set("overnight_until", self.overnight_until.as_ref());
            json.set("disjoint_by", self.disjoint_by.as_ref());
            json.set("phone", self.phone.as_ref());
            json.flag("single_line", self.single_line);
            json.flag("narrows", self.narrows);
            json.set("rules", Some(&self.rules).filter(|rules| !rules.is_empty()));
            json.flag("opaque", self.opaque);
            json.flag("personal", self.personal);
            json.flag("untrusted", self.untrusted);
        }
        json.0.into()
    }
}

#[derive(Default)]
struct Keywords(Map<String, Value>);

impl Keywords {
    fn set(&mut self, keyword: &str, value: Option<impl Serialize>) {
        self.0.extend(value.map(|value| (keyword.to_owned(), json!(value))));
    }

    fn flag(&mut self, keyword: &str, is_set: bool) {
        self.set(keyword, is_set.then_some(true));
    }
}
