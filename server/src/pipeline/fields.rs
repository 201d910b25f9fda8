//! `fields`, which cuts a list's rows. The server cuts them, so Mappy hears only of those that it gives on request.

use serde_json::Value;

use super::arguments;
use crate::contract::Tool;
use crate::schema::Schema;

/// Removes `fields` from arguments that have passed their schema. No names means every field.
pub fn take(tool: &Tool, request: &mut Value) -> Vec<String> {
    let names = if tool.takes_fields { arguments::take(request, "fields") } else { None };
    names.and_then(|names| serde_json::from_value(names).ok()).unwrap_or_default()
}

pub fn ask_backend(tool: &Tool, names: &[String], request: &mut Value) {
    let asked: Vec<&str> = tool.on_request.iter().copied().filter(|name| names.iter().any(|n| n == name)).collect();
    if !asked.is_empty() {
        request["fields"] = asked.into();
    }
}

/// Bit `n` is set when the row's `n`th field was not asked for.
pub fn hidden(tool: &Tool, names: &[String]) -> u64 {
    if names.is_empty() {
        return 0;
    }
    let row = Schema::of(tool).answer.properties.values().find_map(|field| field.items.as_deref());
    let known = row.into_iter().flat_map(|row| row.properties.keys().enumerate());
    known.filter(|(_, name)| !names.contains(name)).fold(0, |bits, (position, _)| bits | 1 << position)
}
