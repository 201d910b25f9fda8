//! The `fields` input of a list, whose values are the names of its row's fields.

use super::report::{At, Report};
use crate::fault::Code;
use crate::model::{Schema, Tool, Type};

/// A handler that reshapes its answer needs the rows whole, so such a tool takes no `fields`.
pub fn can_be_cut(tool: &Tool) -> bool {
    tool.paged && !tool.reshaped && tool.row().is_some_and(|row| !row.properties.is_empty())
}

/// The common input, limited to these names.
pub fn among(common: &Schema, names: Vec<String>) -> Schema {
    let name = Schema { ty: Type::String, choices: names, ..Schema::default() };
    Schema { items: Some(Box::new(name)), ..common.clone() }
}

pub fn check(tool: &Tool, at: &At, report: &mut Report) {
    if tool.on_request.is_empty() || tool.output.walk().iter().any(|(_, schema)| schema.broken) {
        return;
    }
    let Some(row) = tool.row().filter(|_| tool.takes_fields) else {
        let help = "remove it: only a paged tool without `answer` takes `fields`";
        return report.add(at, Code::NotEnforced, "nothing can ask for these fields", help);
    };
    report.expect_distinct(at, &tool.on_request);
    for (index, name) in tool.on_request.iter().enumerate() {
        report.expect_known(&at.index(index), (Code::UnknownField, "field"), name, row.properties.keys());
        if row.is_required(name) {
            let message = format!("`{name}` is in every row");
            report.add(&at.index(index), Code::Contradiction, message, "take it out of the row's `required`");
        }
    }
}
