//! `dist`: a release archive for this kind of machine.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use mappy_mcp_codegen::emit::site;

use crate::needs::Need;
use crate::project;

/// Packed as Git tracks them, which leaves out whatever a run has put among them.
const TRACKED: [&str; 4] = ["README.md", "docs", "deploy", "laravel"];
/// Each shell, and the file name under which it looks for completions.
const COMPLETIONS: [(&str, &str); 4] =
    [("bash", "mappy-mcp.bash"), ("zsh", "_mappy-mcp"), ("fish", "mappy-mcp.fish"), ("powershell", "_mappy-mcp.ps1")];

#[derive(clap::Args)]
pub struct Args {
    /// The mappy-mcp to pack [default: a release build]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    ["git", "tar"].into_iter().try_for_each(|name| Need::Program { name, debian: name }.meet())?;
    let binary = args.binary.clone().map_or_else(project::build_release, Ok)?;
    let (name, stage) = (format!("mappy-mcp-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION")), tempfile::tempdir()?);
    let folder = stage.path().join(&name);

    let packed = folder.join(format!("mappy-mcp{EXE_SUFFIX}"));
    copy(&binary, &packed)?;
    for (shell, file) in COMPLETIONS {
        let script = project::output(Command::new(&packed).args(["completions", shell]))?;
        project::write(&folder.join("completions").join(file), &script)?;
    }
    for page in site::emit(&project::catalog()?) {
        project::write(&folder.join("site").join(&page.path), &page.text)?;
    }
    copy(&project::path("snapshots/openapi.json"), &folder.join("openapi.json"))?;
    let tracked =
        project::output(Command::new("git").args(["ls-files", "-z"]).args(TRACKED).current_dir(project::root()))?;
    tracked.split_terminator('\0').try_for_each(|file| copy(&project::path(file), &folder.join(file)))?;

    let out = project::target()?.join("dist");
    fs::create_dir_all(&out)?;
    let archive = out.join(format!("{name}.tar.gz"));
    project::run(Command::new("tar").arg("-czf").arg(&archive).arg("-C").arg(stage.path()).arg(name))?;
    println!("{}", archive.display());
    Ok(ExitCode::SUCCESS)
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    let folders = to.parent().map_or(Ok(()), fs::create_dir_all);
    folders.and_then(|()| fs::copy(from, to)).map(drop).with_context(|| format!("cannot pack {}", from.display()))
}
