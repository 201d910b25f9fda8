//! docs/settings.md is written from the command's own definitions. This fails when it is stale.

use std::collections::HashSet;
use std::fmt::Write;

use clap::{Arg, CommandFactory};
use indexmap::IndexMap;
use mappy_mcp::cli::Command;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/settings.md");
const UPDATE: &str = "UPDATE_DOCS=1 cargo test --test integration settings_page";
const INTRODUCTION: &str = "\
Every setting is an environment variable and a flag, and the flag wins: `MAPPY_MCP_RATE_READ` is `--rate-read`. The tables
leave out the prefix `MAPPY_MCP_`. Give secrets in the environment, since other users of a machine can read its flags.
Separate a list's items with commas. Times that end in `_MS` are milliseconds.

`serve` takes every setting but the last table's, and needs those marked required and a store. `demo` takes the same less
those under Deployment, which it makes up. `mappy-mcp COMMAND --help` shows what the other commands take.
";

fn row(setting: &Arg) -> String {
    let name = setting.get_env().unwrap().to_str().unwrap().strip_prefix("MAPPY_MCP_").unwrap();
    assert_eq!(name.to_lowercase().replace('_', "-"), setting.get_long().unwrap(), "the variable is named as its flag");
    let help = setting.get_help().unwrap_or_else(|| panic!("{name} has no help")).to_string();
    let (meaning, default) = match (help.split_once(" [default: "), help.strip_suffix(" (required)")) {
        (Some((meaning, default)), _) => (meaning, default.trim_end_matches(']').to_owned()),
        (_, Some(meaning)) => (meaning, "required".to_owned()),
        _ => (&*help, setting.get_default_values().iter().map(|value| format!("`{}`", value.display())).collect()),
    };
    let choices = setting.get_possible_values().into_iter().filter(|choice| !choice.is_hide_set());
    let choices: Vec<String> = choices
        .map(|choice| {
            format!("`{}`{}", choice.get_name(), choice.get_help().map_or(String::new(), |help| format!(" ({help})")))
        })
        .collect();
    let choices = if choices.is_empty() { String::new() } else { format!(": {}", choices.join(", ")) };
    format!("| `{name}` | {default} | {}{choices} |\n", meaning.replace('|', "\\|").replace('<', "&lt;"))
}

fn page() -> String {
    let mut root = Command::command();
    root.build();
    let (mut tables, mut listed) = (IndexMap::<String, String>::new(), HashSet::new());
    for command in root.find_subcommand("serve").into_iter().chain(root.get_subcommands()) {
        for setting in
            command.get_arguments().filter(|argument| argument.get_env().is_some_and(|name| listed.insert(name)))
        {
            let heading = match command.get_name() {
                "serve" => setting.get_help_heading().unwrap_or("Listening").to_owned(),
                other => format!("Only for `{other}`"),
            };
            tables.entry(heading).or_default().push_str(&row(setting));
        }
    }
    let mut page =
        format!("<!-- Generated from the settings' definitions by: {UPDATE} -->\n# Settings\n\n{INTRODUCTION}");
    for (heading, rows) in tables {
        write!(page, "\n## {heading}\n\n| Setting | Default | Meaning |\n| --- | --- | --- |\n{rows}").unwrap();
    }
    page
}

#[test]
fn the_page_lists_every_setting_as_it_is() {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, page()).unwrap();
    }
    assert!(std::fs::read_to_string(PAGE).unwrap() == page(), "docs/settings.md is stale. Mend it with: {UPDATE}");
}

#[test]
fn the_deployment_files_name_only_settings_that_exist() {
    let (page, variable) = (page(), regex::Regex::new(r"MAPPY_MCP_(\w+)").unwrap());
    for file in ["Dockerfile", "compose.yaml", "cloudformation.yaml"] {
        let text = std::fs::read_to_string(format!("{}/deploy/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        for found in variable.captures_iter(&text) {
            assert!(page.contains(&format!("| `{}` |", &found[1])), "deploy/{file} names {}", &found[0]);
        }
    }
}
