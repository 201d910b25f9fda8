//! The search index. It holds every language, so a Japanese word is found from an English page too, and is searched
//! by substring, since Japanese has no spaces to split words at.

use serde_json::{Value, json};

use super::frame::{Locale, tool_path};
use crate::emit::Artifact;
use crate::model::{Catalog, Text, Tool};

/// A script rather than JSON, because a page opened from disk may not fetch.
pub fn index(catalog: &Catalog) -> Artifact {
    let tools = catalog.tools.iter().map(|tool| entry(&tool.name, tool_path(&tool.name), &tool.title, tool_text(tool)));
    let errors =
        catalog.errors.iter().map(|(name, error)| entry(name, format!("errors.html#{name}"), &error.message, vec![]));
    let scopes =
        catalog.scopes.iter().map(|(name, scope)| entry(name, format!("matrix.html#{name}"), &scope.text, vec![]));
    let prompts = catalog.prompts.iter().map(|prompt| {
        entry(
            &prompt.name,
            format!("prompts.html#{}", prompt.name),
            &prompt.title,
            languages(&prompt.description).collect(),
        )
    });
    let entries: Value = tools.chain(prompts).chain(scopes).chain(errors).collect();
    Artifact::new("search-index.js", format!("const SEARCH_INDEX = {entries};\n"))
}

fn entry(name: &str, path: String, title: &Text, text: Vec<&str>) -> Value {
    let titles: Value = Locale::ALL.iter().map(|locale| (locale.words().tag, locale.say(title))).collect();
    json!({"name": name, "path": path, "title": titles, "text": text.join("\n")})
}

fn languages(text: &Text) -> impl Iterator<Item = &str> {
    [Some(&text.ja), Some(&text.en), text.vi.as_ref()].into_iter().flatten().map(String::as_str)
}

fn tool_text(tool: &Tool) -> Vec<&str> {
    let mut text: Vec<&str> = languages(&tool.does).chain(languages(&tool.use_when)).collect();
    text.push(&tool.path);
    text.extend(tool.scopes.iter().map(String::as_str));
    for (_, schema) in tool.input.walk().into_iter().chain(tool.output.walk()) {
        text.extend(schema.properties.keys().chain(&schema.choices).map(String::as_str));
        text.extend(schema.description.iter().flat_map(languages));
    }
    text
}
