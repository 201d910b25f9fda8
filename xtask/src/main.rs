//! Development tasks, run as `cargo xtask COMMAND`.

mod check;
mod generate;
mod project;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Development tasks for mappy-mcp")]
enum Command {
    /// Write the committed files that follow from the catalog
    Gen(generate::Args),
    /// Report every fault in the catalog, or else what each tool costs a model
    Check(check::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Gen(args) => generate::run(&args),
        Command::Check(args) => check::run(&args),
    };
    outcome.unwrap_or_else(|error| {
        project::show(&error);
        ExitCode::FAILURE
    })
}
