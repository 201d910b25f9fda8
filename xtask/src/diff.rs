//! `diff`: compares the working tree's catalog with the one in git.

use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use mappy_mcp_codegen::Sources;
use mappy_mcp_codegen::diff::{self, Verdict};

use crate::project;

/// The exit code for a breaking change. 1 means that the comparison failed, and 2 a wrong command line.
const BREAKING: u8 = 3;

#[derive(clap::Args)]
pub struct Args {
    /// Compare with the catalog as it was where HEAD left this branch, tag or commit
    #[arg(long, value_name = "REF", default_value = "main")]
    base: String,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let new = project::catalog()?;
    let old = mappy_mcp_codegen::check(&sources_at(&args.base)?)?;
    let changes = diff::compare(&old, &new);
    print!("{}", diff::markdown(&args.base, &changes));
    let is_breaking = changes.iter().any(|change| change.verdict == Verdict::Breaking);
    Ok(if is_breaking { BREAKING.into() } else { ExitCode::SUCCESS })
}

/// From the merge base, so that what others have added to `base` since is not taken for a removal here.
fn sources_at(base: &str) -> Result<Sources> {
    let commit = git(&["merge-base", "--end-of-options", base, "HEAD"]).with_context(|| {
        format!("`{base}` is not a commit that shares history with HEAD; fetch it, or name another with --base")
    })?;
    let tree = format!("{}:./catalog", String::from_utf8(commit)?.trim());
    let paths = git(&["ls-tree", "-rz", "--full-tree", "--name-only", &tree]);
    let paths = String::from_utf8(paths.with_context(|| format!("`{base}` has no catalog"))?)?;
    let files = paths.split('\0').filter(|path| Sources::is_catalog_file(path));
    let files = files.map(|path| Ok((path.to_owned(), git(&["cat-file", "blob", &format!("{tree}/{path}")])?)));
    Ok(Sources { directory: format!("{base}:catalog"), files: files.collect::<Result<_>>()? })
}

fn git(arguments: &[&str]) -> Result<Vec<u8>> {
    let output = Command::new("git").current_dir(project::root()).args(arguments).output().context("cannot run git")?;
    ensure!(output.status.success(), "git {}: {}", arguments[0], String::from_utf8_lossy(&output.stderr).trim());
    Ok(output.stdout)
}
