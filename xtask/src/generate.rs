//! `gen`: brings the committed artifacts up to date with the catalog, or shows how they differ.

use std::process::ExitCode;

use anyhow::Result;
use mappy_mcp_codegen::{Catalog, emit};

use crate::gen_bench::{self, Timing};
use crate::project;
use crate::stale::{self, Stale};

#[derive(clap::Args)]
pub struct Args {
    /// Write nothing; fail with a diff if any file is stale
    #[arg(long)]
    check: bool,
    /// Leave the repository alone; time the generator on this catalog, and on ten times its tools
    #[arg(long, conflicts_with = "check")]
    time: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    if args.time {
        for Timing { tools, time } in gen_bench::measure()? {
            println!("{tools} tools: {} ms", time.as_millis());
        }
        return Ok(ExitCode::SUCCESS);
    }
    let catalog = project::catalog()?;
    if !args.check {
        print!("{}", update(&catalog)?);
    } else if let stale @ [_, ..] = &*stale_in_repository(&catalog)? {
        stale.iter().for_each(|file| print!("{}", file.diff()));
        eprintln!("\nerror: {} generated file(s) differ from the catalog. Fix with: cargo xtask gen", stale.len());
        return Ok(ExitCode::FAILURE);
    }
    println!("Generated files are up to date.");
    Ok(ExitCode::SUCCESS)
}

/// Returns a line for each file touched. Printing between writes could leave half of them done, if a pipe closed.
pub fn update(catalog: &Catalog) -> Result<String> {
    let rewrite = |file: Stale| {
        file.rewrite(&project::root())?;
        Ok(format!("{} {}\n", if file.wanted.is_some() { "wrote" } else { "removed" }, file.path))
    };
    stale_in_repository(catalog)?.into_iter().map(rewrite).collect()
}

fn stale_in_repository(catalog: &Catalog) -> Result<Vec<Stale>> {
    stale::find(&project::root(), emit::committed(catalog), emit::GENERATED_FOLDERS)
}
