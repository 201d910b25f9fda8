//! `gen`: brings the committed artifacts up to date with the catalog, or shows how they differ.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;
use std::{fs, io};

use anyhow::{Context, Result};
use mappy_mcp_codegen::Catalog;
use mappy_mcp_codegen::emit::{self, Artifact};
use similar::TextDiff;

use crate::gen_bench::{self, Timing};
use crate::project;

#[derive(clap::Args)]
pub struct Args {
    /// Write nothing; fail with a diff if any file is stale
    #[arg(long)]
    check: bool,
    /// Leave the repository alone; time the generator on this catalog, and on ten times its tools
    #[arg(long, conflicts_with = "check")]
    time: bool,
}

/// A file that is not as the catalog would have it. `None` is no file.
pub struct Stale {
    path: String,
    found: Option<String>,
    wanted: Option<String>,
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
    let mend = |file: Stale| {
        file.mend(&project::root())?;
        Ok(format!("{} {}\n", if file.wanted.is_some() { "wrote" } else { "removed" }, file.path))
    };
    stale_in_repository(catalog)?.into_iter().map(mend).collect()
}

fn stale_in_repository(catalog: &Catalog) -> Result<Vec<Stale>> {
    find_stale(&project::root(), emit::committed(catalog), emit::GENERATED_FOLDERS)
}

/// The artifacts that differ from their files, and the files in `folders` that are no artifact.
pub fn find_stale(root: &Path, artifacts: Vec<Artifact>, folders: &[&str]) -> Result<Vec<Stale>> {
    let mut files: BTreeMap<String, Option<String>> = BTreeMap::new();
    for folder in folders.iter().filter(|folder| root.join(folder).is_dir()) {
        files.extend(files_below(root, folder)?.into_iter().map(|path| (path, None)));
    }
    files.extend(artifacts.into_iter().map(|artifact| (artifact.path, Some(artifact.text))));
    let mut stale = vec![];
    for (path, wanted) in files {
        let found = match fs::read(root.join(&path)) {
            // Git on Windows may have checked the file out with CRLF.
            Ok(bytes) => Some(String::from_utf8_lossy(&bytes).replace("\r\n", "\n")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error).with_context(|| format!("cannot read {path}")),
        };
        if found != wanted {
            stale.push(Stale { path, found, wanted });
        }
    }
    Ok(stale)
}

fn files_below(root: &Path, folder: &str) -> Result<Vec<String>> {
    let mut files = vec![];
    for entry in fs::read_dir(root.join(folder)).with_context(|| format!("cannot read {folder}"))? {
        let entry = entry?;
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        files.extend(if entry.file_type()?.is_dir() { files_below(root, &path)? } else { vec![path] });
    }
    Ok(files)
}

impl Stale {
    fn diff(&self) -> String {
        let [found, wanted] = [&self.found, &self.wanted].map(|text| text.as_deref().unwrap_or_default());
        let name = |text: &Option<String>| if text.is_some() { self.path.as_str() } else { "/dev/null" };
        TextDiff::from_lines(found, wanted).unified_diff().header(name(&self.found), name(&self.wanted)).to_string()
    }

    pub fn mend(&self, root: &Path) -> Result<()> {
        let path = root.join(&self.path);
        match &self.wanted {
            Some(text) => project::write(&path, text),
            None => fs::remove_file(&path).with_context(|| format!("cannot remove {}", self.path)),
        }
    }
}
