//! `docs`: writes the docs site as static files.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use mappy_mcp_codegen::emit::site;

use crate::{project, stale};

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the site; other files there are left alone [default: target/docs]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let files = site::emit(&project::catalog()?);
    let count = files.len();
    // Pages of removed tools are deleted only from the default folder, which holds nothing else.
    let (out, swept): (_, &[&str]) = match &args.out {
        Some(out) => (out.clone(), &[]),
        None => (project::path("target/docs"), &site::TOOL_FOLDERS),
    };
    stale::find(&out, files, swept)?.iter().try_for_each(|file| file.rewrite(&out))?;
    println!("Wrote {count} files. Open {}", out.join("index.html").display());
    Ok(ExitCode::SUCCESS)
}
