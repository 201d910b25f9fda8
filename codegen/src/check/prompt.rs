//! Checks a prompt's arguments against its text, and its tools against the catalog.

use super::names;
use super::report::{At, Report};
use crate::fault::Code;
use crate::model::{Prompt, Text};

pub fn check(file_name: &str, prompt: &Prompt, at: &At, tools: &[String], report: &mut Report) {
    names::snake_case(&prompt.name, "a prompt", &at.key("name"), report);
    if prompt.name != file_name {
        let help = format!("name it `{file_name}`, or move the file to prompts/{}.yaml", prompt.name);
        report.add(&at.key("name"), Code::MisplacedFile, "this name is not the file's", help);
    }
    for (index, tool) in prompt.tools.iter().enumerate() {
        report.expect_known(&at.key("tools").index(index), (Code::UnknownTool, "tool"), tool, tools.iter());
    }

    let arguments: Vec<String> = prompt.arguments.iter().map(|argument| argument.name.clone()).collect();
    report.expect_distinct(&at.key("arguments"), &arguments);
    for (index, name) in arguments.iter().enumerate() {
        names::snake_case(name, "an argument", &at.key("arguments").index(index).key("name"), report);
    }
    if report.has_filler(&at.key("arguments")) {
        return;
    }
    expect_arguments(&prompt.text, &arguments, &at.key("text"), report);
    if let Some(earlier) = &prompt.before {
        expect_arguments(&earlier.text, &arguments, &at.key("before").key("text"), report);
    }
}

fn expect_arguments(text: &Text, arguments: &[String], at: &At, report: &mut Report) {
    for (language, text) in [("ja", &text.ja), ("en", &text.en)] {
        let at = at.key(language);
        let mut is_spelt_right = true;
        for name in argument_names(text) {
            is_spelt_right &= report.expect_known(&at, (Code::UnknownArgument, "argument"), name, arguments.iter());
        }
        for name in arguments.iter().filter(|name| is_spelt_right && !text.contains(&format!("{{{name}}}"))) {
            let help = format!("put `{{{name}}}` in it, or remove the argument");
            report.add(&at, Code::NotEnforced, format!("this text leaves out the argument `{name}`"), help);
        }
    }
}

/// Braces around anything but a name are ordinary text.
fn argument_names(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).filter(|name| names::is_snake_case(name))
}
