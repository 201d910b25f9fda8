//! Actions, reasons and placeholders as constants, from which the package serves every write alike.

use heck::ToShoutySnakeCase;

use super::php::{self, File, string, strings};
use crate::emit::Artifact;
use crate::model::{Catalog, Format, Schema, Text, Tool};

pub fn emit(catalog: &Catalog) -> [Artifact; 3] {
    [actions(catalog), reasons(catalog), placeholders(catalog)]
}

fn actions(catalog: &Catalog) -> Artifact {
    let constant = |name: &String| name.to_shouty_snake_case();
    let mut members: Vec<_> =
        catalog.actions.keys().map(|name| format!("public const {} = {};", constant(name), string(name))).collect();
    let scopes =
        catalog.actions.iter().map(|(name, action)| (format!("self::{}", constant(name)), strings(&action.scopes)));
    members.push(table("The scopes that each needs.", "SCOPES", scopes));
    File::new(catalog, "ActionName").declare(&["What writes are made of."], "final class ActionName", &members)
}

fn reasons(catalog: &Catalog) -> Artifact {
    let words = |text: &Text| format!("['ja' => {}, 'en' => {}]", string(&text.ja), string(&text.en));
    let mut members: Vec<_> =
        catalog.reasons.keys().map(|code| format!("public const {code} = {};", string(code))).collect();
    let reasons = || catalog.reasons.iter().map(|(code, reason)| (format!("self::{code}"), reason));
    members.push(table("What happened.", "MESSAGES", reasons().map(|(code, reason)| (code, words(&reason.message)))));
    let remedies = reasons().filter_map(|(code, reason)| Some((code, words(reason.remedy.as_ref()?))));
    members.push(table("What the owner can do about it.", "REMEDIES", remedies));
    let about = "Why an item is skipped, fails or draws a warning.";
    File::new(catalog, "Reason").declare(&[about], "final class Reason", &members)
}

fn placeholders(catalog: &Catalog) -> Artifact {
    let samples = |starts_link| {
        catalog.placeholders.iter().map(move |(name, each)| (string(name), string(each.sample(starts_link))))
    };
    let links = catalog.placeholders.iter().filter(|(_, placeholder)| placeholder.link).map(|(name, _)| name);
    let members = [
        format!("{}public const LINKS = {};", php::doc(&["Those whose value is a whole link."]), strings(links)),
        table("What stands for each while a request is validated.", "SAMPLES", samples(false)),
        table("The same, at the start of a link.", "LINK_SAMPLES", samples(true)),
    ];
    File::new(catalog, "Placeholder").declare(&["What may stand in {{...}}."], "final class Placeholder", &members)
}

/// The constants that an input class has for its actions, later fields and placeholders. A list's items are `*`.
pub fn of_input(tool: &Tool) -> Vec<String> {
    let fields = tool.request.walk();
    let key = |path: &String| string(&path.replace("[]", ".*"));
    let mut members = vec![];
    if !tool.actions().is_empty() {
        members.push(format!("public const ACTIONS = {};", strings(tool.actions())));
    }
    let later: Vec<_> = fields.iter().filter_map(|(path, field)| Some((key(path), field.phase?.to_string()))).collect();
    if !later.is_empty() {
        members.push(table("The fields that a later phase added, with that phase.", "LATER_FIELDS", later));
    }
    let filled = fields.iter().filter(|(_, field)| !field.placeholders.is_empty());
    let filled: Vec<_> = filled.map(|(path, field)| (key(path), terms(field))).collect();
    if !filled.is_empty() {
        members.push(table(
            "The fields that take placeholders, and what must hold once filled.",
            "PLACEHOLDERS",
            filled,
        ));
    }
    members
}

fn terms(field: &Schema) -> String {
    let or_null = |value: Option<String>| value.unwrap_or_else(|| "null".to_owned());
    php::tall_array(&[
        format!("'names' => {}", strings(field.placeholders.keys())),
        format!("'link' => {}", field.format == Some(Format::Uri)),
        format!("'pattern' => {}", or_null(field.pattern.as_deref().map(string))),
        format!("'max_length' => {}", or_null(field.max_length.map(|max| max.to_string()))),
        format!("'max_bytes' => {}", or_null(field.max_bytes.map(|max| max.to_string()))),
    ])
}

fn table(about: &str, name: &str, entries: impl IntoIterator<Item = (String, String)>) -> String {
    let entries: Vec<_> = entries.into_iter().map(|(key, value)| format!("{key} => {value}")).collect();
    format!("{}public const {name} = {};", php::doc(&[about]), php::tall_array(&entries))
}
