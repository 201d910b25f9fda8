//! A module of structs and enums for each tool, made by typify.
//!
//! typify gets only the shape of a schema. It would drop some constraints and turn others into newtypes, whereas the
//! server enforces all of them before it builds a value.

use std::collections::HashMap;

use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use serde_json::{Value, json};
use syn::{Fields, Item, ItemEnum, ItemStruct};
use typify::{TypeSpace, TypeSpaceSettings};

use super::{ident, variant};
use crate::model::{Catalog, Format, Schema, Tool, Type};

/// The module and name of the first type that was declared for each shape.
type Declared = HashMap<String, (Ident, Ident)>;

pub fn emit(catalog: &Catalog) -> TokenStream {
    let mut declared = Declared::new();
    let modules = catalog.tools.iter().map(|tool| module(tool, &mut declared));
    let ids = catalog.tools.iter().map(|tool| variant(&tool.name));
    let names = catalog.tools.iter().map(|tool| ident(&tool.wire_name()));
    quote! {
        #(#modules)*
        impl ToolId {
            /// Checks that a result's `data` parses as the tool's `Output`.
            pub fn check_output<'de, D: ::serde::Deserializer<'de>>(self, data: D) -> Result<(), D::Error> {
                use ::serde::Deserialize;
                match self { #(ToolId::#ids => #names::Output::deserialize(data).map(drop)),* }
            }
        }
    }
}

fn module(tool: &Tool, declared: &mut Declared) -> TokenStream {
    let mut roots = vec![("Input", &tool.request), ("Output", &tool.output)];
    roots.extend(tool.reshaped.then_some(("Answer", &tool.answer)));
    let (module, id) = (ident(&tool.wire_name()), variant(&tool.name));
    let (mut items, shapes) = items(&roots);
    items.iter_mut().for_each(|item| shapes.share(item, &module, declared));
    let url_fields = url_fields(tool, &mut items);
    let answer = ident(if tool.reshaped { "Answer" } else { "Output" });
    let marker = ident(if tool.is_write() { "WriteEndpoint" } else { "ReadEndpoint" });
    quote! {
        #[allow(clippy::enum_variant_names, clippy::upper_case_acronyms)]
        pub mod #module { #(#items)* }
        impl Endpoint for #module::Input {
            const TOOL: ToolId = ToolId::#id;
            type Answer = #module::#answer;
            fn url_fields(&self) -> impl IntoIterator<Item = (&'static str, ::serde_json::Value)> {
                [#(#url_fields),*]
            }
        }
        impl #marker for #module::Input {}
    }
}

/// The input's fields that travel in the URL: all of a read's, and a write's path parameters, which its body leaves out.
fn url_fields(tool: &Tool, items: &mut [Item]) -> Vec<TokenStream> {
    let fields = items.iter_mut().filter_map(|item| match item {
        Item::Struct(input) if input.ident == "Input" => Some(&mut input.fields),
        _ => None,
    });
    let mut in_url = Vec::new();
    for (name, field) in tool.request.properties.keys().zip(fields.flatten()) {
        if tool.is_write() {
            if tool.path_parameters().all(|parameter| parameter != name) {
                continue;
            }
            field.attrs.push(syn::parse_quote!(#[serde(skip_serializing)]));
        }
        let member = &field.ident;
        in_url.push(quote!((#name, ::serde_json::json!(self.#member))));
    }
    in_url
}

fn items(roots: &[(&str, &Schema)]) -> (Vec<Item>, Shapes) {
    let mut settings = TypeSpaceSettings::default();
    settings.with_derive("PartialEq".into());
    for (format, rust) in [(Format::Date, "super::Date"), (Format::DateTime, "super::DateTime")] {
        settings.with_conversion(parse(formatted_string(format)), rust, std::iter::empty());
    }
    let (mut space, mut shapes) = (TypeSpace::new(&settings), Shapes::default());
    for (name, schema) in roots {
        shapes.is_result = *name != "Input";
        space.add_type(&parse(shapes.shape(name, schema))).expect("typify knows every shape");
    }
    let file: syn::File = syn::parse2(space.to_stream()).expect("typify writes valid Rust");
    // The rest is conversions from and to strings, which would only lengthen every build.
    let mut items: Vec<Item> =
        file.items.into_iter().filter(|item| matches!(item, Item::Struct(_) | Item::Enum(_))).collect();
    items.iter_mut().for_each(|item| shapes.restore_order(item));
    (items, shapes)
}

fn parse<T: serde::de::DeserializeOwned>(schema: Value) -> T {
    serde_json::from_value(schema).expect("a shape is a schema")
}

fn formatted_string(format: Format) -> Value {
    json!({"type": "string", "format": format})
}

#[derive(Default)]
struct Shapes {
    /// The types named so far, each with its fields in the catalog's order.
    fields: HashMap<String, Vec<String>>,
    /// The shape of each type of a result, without the names that differ from place to place.
    results: HashMap<String, String>,
    /// Whether the root at hand is a result, and not the input.
    is_result: bool,
}

impl Shapes {
    fn shape(&mut self, name: &str, schema: &Schema) -> Value {
        let shape = match (schema.ty, schema.format) {
            (Type::Any, _) => json!(true),
            (Type::Object, _) if !schema.opaque => self.object(name, schema),
            (Type::Array, _) => {
                let items = schema.element();
                let shape = self.shape(&format!("{name}Item"), items);
                json!({"type": "array", "items": if items.nullable { or_null(shape) } else { shape }})
            }
            (Type::String, _) if has_variants(schema) => {
                json!({"title": self.claim(name, vec![]), "type": "string", "enum": schema.choices})
            }
            (Type::String, Some(format @ (Format::Date | Format::DateTime))) => formatted_string(format),
            (ty, _) => json!({"type": ty}),
        };
        if let Some(title) = shape["title"].as_str().filter(|_| self.is_result) {
            self.results.insert(title.to_owned(), untitled(&shape).to_string());
        }
        shape
    }

    fn object(&mut self, name: &str, schema: &Schema) -> Value {
        let title = self.claim(name, schema.properties.keys().map(|field| field.to_snake_case()).collect());
        let fields = schema.properties.iter().map(|(field_name, field)| {
            let shape = self.shape(&format!("{title}{}", field_name.to_upper_camel_case()), field);
            // Without null, typify would not tell an absent list from an empty one.
            let is_option = field.nullable || !schema.is_required(field_name);
            (field_name.clone(), if is_option { or_null(shape) } else { shape })
        });
        let fields: serde_json::Map<_, _> = fields.collect();
        let mut shape = json!({"title": title, "type": "object", "properties": fields, "required": schema.required});
        // A misspelt field of a result must fail, not vanish. And typify would make a map of an empty object.
        if self.is_result || schema.properties.is_empty() {
            shape["additionalProperties"] = false.into();
        }
        shape
    }

    /// A name that no other type of the module has: typify takes two types of one name for the same.
    fn claim(&mut self, wanted: &str, fields: Vec<String>) -> String {
        // typify changes the case of names, and would change `AB`, from the fields `a` and `b`, again.
        let wanted = wanted.to_upper_camel_case().to_upper_camel_case();
        let mut name = wanted.clone();
        for number in 2.. {
            if !self.fields.contains_key(&name) {
                break;
            }
            name = format!("{wanted}{number}");
        }
        self.fields.insert(name.clone(), fields);
        name
    }

    /// Results of one shape are one type under several names, so that one function can build it for every tool.
    fn share(&self, item: &mut Item, module: &Ident, declared: &mut Declared) {
        let (Item::Struct(ItemStruct { ident: name, .. }) | Item::Enum(ItemEnum { ident: name, .. })) = &*item else {
            return;
        };
        let Some(shape) = self.results.get(&name.to_string()) else { return };
        match declared.get(shape) {
            Some((module, first)) => *item = syn::parse_quote!(pub type #name = super::#module::#first;),
            None => drop(declared.insert(shape.clone(), (module.clone(), name.clone()))),
        }
    }

    /// typify sorts fields by name, but a result reads better in the order that its author chose.
    fn restore_order(&self, item: &mut Item) {
        if let Item::Struct(item) = item
            && let Fields::Named(fields) = &mut item.fields
            && let Some(order) = self.fields.get(&item.ident.to_string())
        {
            let mut sorted: Vec<_> = std::mem::take(&mut fields.named).into_iter().collect();
            sorted.sort_by_cached_key(|field| {
                let name = field.ident.as_ref().map(|name| name.to_string().to_snake_case());
                order.iter().position(|field| Some(field) == name.as_ref())
            });
            fields.named.extend(sorted);
        }
    }
}

/// Values that make no Rust names, such as `1080p` or `和食`, leave the field a string.
fn has_variants(schema: &Schema) -> bool {
    let is_word = |choice: &String| {
        choice.starts_with(|first: char| first.is_ascii_alphabetic())
            && choice.chars().all(|char| char.is_ascii_alphanumeric() || "_-.:".contains(char))
    };
    !schema.choices.is_empty() && schema.choices.iter().all(is_word)
}

fn untitled(shape: &Value) -> Value {
    match shape {
        Value::Array(shapes) => shapes.iter().map(untitled).collect(),
        Value::Object(keywords) => {
            // A field called `title` has a shape, not a string.
            let kept = keywords.iter().filter(|(keyword, value)| *keyword != "title" || !value.is_string());
            kept.map(|(keyword, value)| (keyword.clone(), untitled(value))).collect()
        }
        other => other.clone(),
    }
}

fn or_null(shape: Value) -> Value {
    if shape == true { shape } else { json!({"oneOf": [shape, {"type": "null"}]}) }
}
