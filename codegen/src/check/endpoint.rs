//! Checks the backend routes of tools.

use std::collections::HashMap;

use super::report::{At, Report};
use super::rules;
use crate::fault::Code;
use crate::model::{Tool, Type};

/// The first segments of the routes that the server calls on its own behalf.
const SERVICE_ROUTES: [&str; 4] = ["status", "sign-in", "principals", "audit-events"];

/// The method and the path of `GET /books`.
pub fn split(backend: &str) -> (&str, &str) {
    backend.trim().split_once(' ').map_or(("", backend), |(method, path)| (method, path.trim_start()))
}

pub fn path(path: &str, at: &At, takes_parameters: bool, report: &mut Report) -> bool {
    let is_segment = |segment: &str| {
        let parameter = segment.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).filter(|_| takes_parameters);
        let word = parameter.unwrap_or(segment);
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    let is_path = path.strip_prefix('/').is_some_and(|rest| rest.split('/').all(is_segment));
    if !is_path {
        let help = "begin with `/`, and use letters, digits, `-` and `_` in each segment";
        report.add(at, Code::BadEndpoint, format!("`{path}` is not a path"), help);
    }
    is_path
}

pub fn check(tool: &Tool, method: &str, file: &At, report: &mut Report) {
    let at = file.key("backend");
    if method != tool.method() && !report.is_filler(&file.key("effect")) {
        let message = format!("a {} is sent as a {}", if tool.is_write() { "write" } else { "read" }, tool.method());
        report.add(&at, Code::BadEndpoint, message, format!("write `{} {}`", tool.method(), tool.path));
    }
    if !path(&tool.path, &at, true, report) {
        return;
    }
    if let Some(first) = tool.path.split('/').nth(1).filter(|first| SERVICE_ROUTES.contains(first)) {
        let message = format!("`/{first}` belongs to the server's own service routes");
        report.add(&at, Code::NameCollision, message, "choose another path");
    }
    for (index, name) in tool.path_parameters().enumerate() {
        if tool.path_parameters().take(index).any(|earlier| earlier == name) {
            report.add(&at, Code::BadEndpoint, format!("`{name}` is in the path twice"), "remove one");
        }
        let Some(field) = rules::own_field(&tool.input, name, &at, report) else { continue };
        rules::expect_type(field, name, &[Type::Integer, Type::String], &at, report);
        if !tool.input.is_required(name) && !report.has_filler(&tool.input.at.key("required")) {
            let help = "add it to the input's `required`";
            report.add(&at, Code::WrongField, format!("the path needs `{name}`, which is optional"), help);
        }
    }
}

pub fn collisions(tools: &[(Tool, At)], report: &mut Report) {
    let mut routes: HashMap<String, Vec<(&Tool, String)>> = HashMap::new();
    for (tool, at) in tools.iter().filter(|(tool, _)| !tool.path.is_empty()) {
        for path in [Some(tool.path.clone()), tool.preview_path()].into_iter().flatten() {
            let shape = path.split('/').map(|step| if step.starts_with('{') { "{}" } else { step });
            let alike = routes.entry(shape.collect::<Vec<_>>().join("/")).or_default();
            // Routers and OpenAPI let two methods share a path only if they spell its parameters alike.
            let rival = alike.iter().find(|(other, other_path)| other.method() == tool.method() || *other_path != path);
            if let Some((other, other_path)) = rival {
                let message = format!("this route clashes with `{}`'s, {} {other_path}", other.name, other.method());
                report.add(&at.key("backend"), Code::NameCollision, message, "choose another path");
                break;
            }
            alike.push((tool, path));
        }
    }
}
