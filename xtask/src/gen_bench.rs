//! Times the generator on the catalog, and on one with ten times its tools.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use mappy_mcp_codegen::Sources;
use mappy_mcp_codegen::emit::{self, Artifact};

use crate::{project, stale};

const RUNS: usize = 5;

pub struct Timing {
    pub tools: usize,
    /// The median of the runs.
    pub time: Duration,
}

/// A run reads and checks the files, emits the Rust and every committed artifact, and writes them all afresh.
pub fn measure() -> Result<Vec<Timing>> {
    let sources = Sources::read(&project::path("catalog"))?;
    [1, 10].into_iter().map(|copies| time(&sources, copies)).collect()
}

fn time(sources: &Sources, copies: usize) -> Result<Timing> {
    let catalog = tempfile::tempdir()?;
    write_catalog(sources, copies, catalog.path())?;
    let mut runs = (0..RUNS).map(|_| run(catalog.path())).collect::<Result<Vec<_>>>()?;
    runs.sort_by_key(|run| run.time);
    Ok(runs.swap_remove(RUNS / 2))
}

fn run(catalog: &Path) -> Result<Timing> {
    let out = tempfile::tempdir()?;
    let start = Instant::now();
    let catalog = mappy_mcp_codegen::read(catalog)?;
    let mut artifacts = emit::committed(&catalog);
    artifacts.push(Artifact::new("contract.rs", emit::rust::emit(&catalog)));
    let stale = stale::find(out.path(), artifacts, emit::GENERATED_FOLDERS)?;
    stale.iter().try_for_each(|file| file.rewrite(out.path()))?;
    Ok(Timing { tools: catalog.tools.len(), time: start.elapsed() })
}

/// Each further copy of a tool gets a domain and a route of its own.
fn write_catalog(sources: &Sources, copies: usize, directory: &Path) -> Result<()> {
    for (path, bytes) in &sources.files {
        let text = String::from_utf8_lossy(bytes);
        let tables = if path == "columns.yaml" { copied_tables(&text, copies) } else { String::new() };
        project::write(&directory.join(path), &format!("{text}{tables}"))?;
        let Some(tool_path) = path.strip_prefix("tools/") else { continue };
        for copy in 1..copies {
            let lines = text.lines().map(|line| match line.split_once(": ") {
                Some(("name", name)) => format!("name: copy{copy}_{name}\n"),
                Some(("backend", route)) => format!("backend: {}\n", route.replacen('/', &format!("/copy{copy}/"), 1)),
                _ => format!("{line}\n"),
            });
            project::write(&directory.join(format!("tools/copy{copy}_{tool_path}")), &lines.collect::<String>())?;
        }
    }
    Ok(())
}

/// The entries of `tables`, which ends columns.yaml, again for each further copy.
fn copied_tables(columns: &str, copies: usize) -> String {
    let tables = columns.lines().skip_while(|line| *line != "tables:").skip(1);
    let renamed = |copy: usize, line: &str| match line.strip_prefix("  ") {
        Some(tool) if tool.starts_with(char::is_alphabetic) => format!("  copy{copy}_{tool}\n"),
        _ => format!("{line}\n"),
    };
    (1..copies).flat_map(|copy| tables.clone().map(move |line| renamed(copy, line))).collect()
}

#[test]
fn the_copied_catalog_is_valid() {
    let (catalog, copied) = (project::path("catalog"), tempfile::tempdir().unwrap());
    write_catalog(&Sources::read(&catalog).unwrap(), 2, copied.path()).unwrap();
    let count = |directory: &Path| mappy_mcp_codegen::read(directory).unwrap().tools.len();
    assert_eq!(count(copied.path()), 2 * count(&catalog));
}
