//! The contract in the form in which it is reviewed: one JSON file for each tool, and the scope matrix.

use serde_json::json;

use super::Artifact;
use crate::describe;
use crate::model::{Catalog, Form, Language, Tool, spelling};

pub const TOOLS_FOLDER: &str = "snapshots/tools";

pub fn emit(catalog: &Catalog) -> Vec<Artifact> {
    catalog.tools.iter().map(|each| tool(catalog, each)).chain([scope_matrix(catalog)]).collect()
}

fn tool(catalog: &Catalog, tool: &Tool) -> Artifact {
    let snapshot = json!({
        "name": tool.name,
        "phase": tool.phase,
        "effect": tool.effect,
        "scopes": tool.scopes,
        "about_principal": tool.about_principal,
        "backend": (!tool.is_export).then(|| format!("{} {}{}", tool.method(), catalog.backend_prefix, tool.path)),
        "limits": tool.limits,
        "write": tool.write,
        "errors": tool.errors,
        "enforced_arguments": tool.arguments.closed(Form::Enforced),
        "listing": describe::listing(&catalog.preview, tool, Language::Both),
    });
    Artifact::json(format!("{TOOLS_FOLDER}/{}.json", tool.name), &snapshot)
}

fn scope_matrix(catalog: &Catalog) -> Artifact {
    let mut text = "# Scope matrix\n\nWritten by `cargo xtask gen`. A caller needs every scope in a tool's row.\n\n\
        | Tool | Phase | Effect | Scopes |\n| --- | --- | --- | --- |\n"
        .to_owned();
    for tool in &catalog.tools {
        let scopes = match &*tool.scopes {
            _ if tool.takes_scopes_from_actions() => "those of each action that it would run".to_owned(),
            [] => "none".to_owned(),
            scopes => scopes.join(", "),
        };
        text += &format!("| {} | {} | {} | {scopes} |\n", tool.name, tool.phase, spelling(tool.effect));
    }
    Artifact::new("snapshots/scope-matrix.md", text)
}
