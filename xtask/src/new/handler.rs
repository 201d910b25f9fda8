//! A new tool's handler, put where it belongs and laid out as rustfmt would.

use std::fs;

use anyhow::{Context, Result};
use mappy_mcp_codegen::emit::Artifact;
use mappy_mcp_codegen::emit::rust::handler_trait;
use mappy_mcp_codegen::model::Tool;

use crate::project;

const FOLDER: &str = "server/src/handlers";
/// As in rustfmt.toml.
const MAX_WIDTH: usize = 120;

pub fn files(tool: &Tool) -> Result<Vec<Artifact>> {
    let (domain, methods) = (tool.domain(), methods(tool));
    let path = format!("{FOLDER}/{domain}.rs");
    let opening = format!("impl {} for ", handler_trait(domain));
    if project::path(&path).exists() {
        let text = read(&path)?;
        let end = text.find(&opening).and_then(|start| Some(start + text[start..].find("\n}")?));
        let (before, after) = text.split_at(end.with_context(|| format!("{path} has no block `{opening}...`"))?);
        // A tool whose file was deleted may have left its handler behind.
        let has_handler = text.contains(&format!("fn {}(", tool.wire_name()));
        return Ok(if has_handler {
            vec![]
        } else {
            vec![Artifact::new(path, format!("{before}\n\n{methods}{after}"))]
        });
    }
    let text = format!("use super::Mappy;\nuse crate::contract::*;\n\n{opening}Mappy<'_> {{\n{methods}\n}}\n");
    let index = format!("{FOLDER}/mod.rs");
    let declared = with_module(&read(&index)?, domain).with_context(|| format!("{index} declares no module"))?;
    Ok(vec![Artifact::new(path, text), Artifact::new(index, declared)])
}

fn read(path: &str) -> Result<String> {
    let text = fs::read_to_string(project::path(path)).with_context(|| format!("cannot read {path}"))?;
    Ok(text.replace("\r\n", "\n"))
}

fn methods(tool: &Tool) -> String {
    let module = tool.wire_name();
    let method = |name: &str, result: &str, call: &str| {
        let mut signature = format!("    async fn {name}(&self, input: {module}::Input) -> Outcome<{result}> {{");
        if signature.len() > MAX_WIDTH {
            signature = format!(
                "    async fn {name}(\n        &self,\n        input: {module}::Input,\n    ) -> Outcome<{result}> {{"
            );
        }
        format!("{signature}\n        self.{call}(&input).await\n    }}")
    };
    let output = format!("{module}::Output");
    if !tool.is_write() {
        return method(&module, &output, "get");
    }
    [method(&format!("{module}_preview"), "Preview", "preview"), method(&module, &output, "execute")].join("\n\n")
}

/// With `mod NAME;` in its alphabetical place among the others.
fn with_module(index: &str, name: &str) -> Option<String> {
    let mut lines: Vec<&str> = index.lines().collect();
    let declared = |line: &str| Some(line.strip_prefix("mod ")?.strip_suffix(';')?.to_owned());
    let next = lines.iter().position(|line| declared(line).is_some_and(|other| *other > *name));
    let place = next.or_else(|| Some(lines.iter().rposition(|line| declared(line).is_some())? + 1))?;
    let declaration = format!("mod {name};");
    if !lines.contains(&declaration.as_str()) {
        lines.insert(place, &declaration);
    }
    Some(lines.join("\n") + "\n")
}
