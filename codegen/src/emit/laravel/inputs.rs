//! A class for each tool's request, and one for each object inside it.

use heck::{ToLowerCamelCase, ToUpperCamelCase};

use super::php::{self, File, string, strings};
use super::{actions, domains, rules};
use crate::emit::Artifact;
use crate::model::{Catalog, Format, Schema, Tool, Type};

pub fn emit(catalog: &Catalog, tool: &Tool) -> Vec<Artifact> {
    let name = format!("Inputs\\{}", domains::input_class(tool));
    let mut file = File::new(catalog, &name);
    let mut constants = vec![format!("TOOL = {}", string(&tool.name)), format!("SCOPES = {}", strings(&tool.scopes))];
    if !tool.built_in {
        let domain = file.import(&format!("Generated\\Tools\\{}", domains::interface(tool)));
        constants.push(format!("DOMAIN = {domain}::class"));
    }
    constants.push(format!("METHOD = {}", string(&tool.name.to_lower_camel_case())));
    constants.extend(domains::rows(tool).map(|rows| format!("ROWS = {}", string(rows))));
    constants.extend(tool.about_principal.then(|| "ABOUT_PRINCIPAL = true".to_owned()));

    let constants: Vec<_> = constants.iter().map(|constant| format!("public const {constant};")).collect();
    let mut members = vec![constants.join("\n")];
    members.extend(actions::of_input(tool));
    members.extend(fields(&mut file, &name, &tool.request));
    let rules = format!("return {};", rules::table(&mut file, tool));
    members.push(format!("public static function rules(): array\n{}", php::block(&rules)));

    let heading = format!("final class {} extends {}", domains::input_class(tool), file.import("ToolInput"));
    let mut artifacts = vec![file.declare(&[&tool.does.ja, &tool.does.en], &heading, &members)];
    artifacts.extend(nested(catalog, &name, &tool.request));
    artifacts
}

/// An inner object's class lies in a namespace named after its parent, so that no two can collide.
fn inner_class(parent: &str, field: &str) -> String {
    format!("{parent}\\{}Fields", field.to_upper_camel_case())
}

fn nested(catalog: &Catalog, parent: &str, object: &Schema) -> Vec<Artifact> {
    let mut artifacts = vec![];
    for (field, mut schema) in &object.properties {
        while let Some(items) = &schema.items {
            schema = items;
        }
        if schema.ty == Type::Object {
            let name = inner_class(parent, field);
            let mut file = File::new(catalog, &name);
            let members = fields(&mut file, &name, schema);
            let heading = format!("final class {} extends {}", php::last_part(&name), file.import("Input"));
            artifacts.push(file.declare(&[], &heading, &members));
            artifacts.extend(nested(catalog, &name, schema));
        }
    }
    artifacts
}

/// The object's typed properties, and the constructor that fills them.
fn fields(file: &mut File, class: &str, object: &Schema) -> Vec<String> {
    let (mut members, mut assignments) = (vec![], vec![]);
    for (field, schema) in &object.properties {
        let sent = format!("$values[{}]", string(field));
        let typed = Typed::of(file, schema, &inner_class(php::last_part(class), field), &sent);
        let (mark, or_null, value) = match object.is_required(field) {
            true => ("", "", typed.value),
            false => ("?", "|null", format!("isset({sent}) ? {} : null", typed.value)),
        };
        let mut about: Vec<_> = schema.description.iter().map(|text| format!("{} / {}", text.ja, text.en)).collect();
        about.extend((typed.exact != typed.native).then(|| format!("\n@var {}{or_null}", typed.exact)));
        members.push(format!("{}public {mark}{} ${field};", php::doc(&[&about.join("\n")]), typed.native));
        assignments.push(format!("$this->{field} = {value};"));
    }
    let doc = php::doc(&["@param array<string, mixed> $values validated"]);
    members.push(format!("{doc}public function __construct(array $values)\n{}", php::block(&assignments.join("\n"))));
    members
}

/// A field in PHP.
struct Typed {
    native: String,
    /// The type as PHPDoc can say it.
    exact: String,
    /// The expression that makes it from what was sent. A query sends every scalar as a string.
    value: String,
}

impl Typed {
    fn of(file: &mut File, schema: &Schema, class: &str, sent: &str) -> Typed {
        let plain = |native: &str, value: String| Typed { native: native.to_owned(), exact: native.to_owned(), value };
        if let Some(items) = &schema.items {
            let item = Typed::of(file, items, class, "$item");
            let value = format!("array_map(fn (mixed $item): {} => {}, {sent})", item.native, item.value);
            return Typed { exact: format!("list<{}>", item.exact), ..plain("array", value) };
        }
        match schema.ty {
            Type::Object => plain(class, format!("new {class}({sent})")),
            Type::String if schema.format == Some(Format::DateTime) => {
                plain(&file.import_outside(r"Carbon\CarbonImmutable"), format!("self::instant({sent})"))
            }
            Type::String => Typed { exact: domains::scalar_type(schema), ..plain("string", sent.to_owned()) },
            _ => {
                let native = domains::scalar_type(schema);
                plain(&native, format!("({native}) {sent}"))
            }
        }
    }
}
