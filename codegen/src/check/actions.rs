//! Checks actions.yaml, and the actions that a write lists.

use super::report::{At, Report};
use super::{Context, names};
use crate::fault::Code;
use crate::model::Tool;

pub fn check(file: &At, context: &Context, report: &mut Report) {
    for (name, action) in context.actions.into_iter().flatten() {
        let at = file.key(name);
        names::dotted(name, "an action", &at.name(), report);
        context.expect_scopes(&action.scopes, &at.key("scopes"), report);
        context.expect_write_scope(&action.scopes, &at.key("scopes"), report);
        context.expect_counter(&action.confirm.counter, &at.key("confirm"), report);
        for (language, text) in [("ja", &action.button.ja), ("en", &action.button.en)] {
            if !text.contains("{n}") {
                let at = at.key("button").key(language);
                report.add(&at, Code::WrongValue, "this button does not say how many", "put `{n}` in it");
            }
        }
    }
}

pub fn of_write(tool: &Tool, file: &At, context: &Context, report: &mut Report) {
    let (at, Some(known)) = (file.key("write").key("actions"), context.actions) else { return };
    report.expect_distinct(&at, tool.actions());
    for (index, name) in tool.actions().iter().enumerate() {
        report.expect_known(&at.index(index), (Code::UnknownAction, "action"), name, known.keys());
        let Some(action) = known.get(name).filter(|_| !tool.is_confirmed_by_actions()) else { continue };
        if let Some(scope) = action.scopes.iter().find(|scope| !tool.scopes.contains(scope))
            && !report.has_filler(&file.key("scopes"))
            && context.scopes.is_some_and(|all| tool.scopes.iter().chain([scope]).all(|name| all.contains_key(name)))
        {
            let help = "add it to the tool's `scopes`, or write `confirm: actions`";
            report.add(&at.index(index), Code::UnsafeWrite, format!("`{name}` needs the scope `{scope}`"), help);
        }
    }
    if (tool.is_confirmed_by_actions() || tool.built_in) && tool.actions().is_empty() {
        let help = "add `actions: [...]`, with names from actions.yaml";
        report.add(&at, Code::UnsafeWrite, "this write does not say which actions it is made of", help);
    }
}
