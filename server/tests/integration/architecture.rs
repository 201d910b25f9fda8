//! Holds the source to the invariants of docs/architecture.md.

use std::path::{Path, PathBuf};

use mappy_mcp::contract::TOOLS;

/// From the top down.
const LAYERS: &str = "cli http mcp pages oauth pipeline safety handlers admission app live_grants audit backend \
    store schema settings metrics identity crypto clock contract";

fn sources(module: &str) -> Vec<(PathBuf, String)> {
    fn walk(path: PathBuf) -> Vec<PathBuf> {
        path.read_dir().map_or_else(
            |_| vec![path.clone()],
            |entries| entries.flat_map(|entry| walk(entry.unwrap().path())).collect(),
        )
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("server/src");
    let start = [root.join(module), root.join(format!("{module}.rs"))].into_iter().find(|path| path.exists()).unwrap();
    let files = walk(start).into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    files.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// The top-level modules that a file names, as `crate::a` or `crate::{a, b}`.
fn imports(source: &str) -> Vec<&str> {
    let name = regex::Regex::new(r"(?:^|[{,]\s*)([a-z_]+)").unwrap();
    let paths = source.split("crate::").skip(1).map(|rest| {
        if rest.starts_with('{') { rest.split(';').next().unwrap() } else { rest.split([',', '{']).next().unwrap() }
    });
    paths
        .flat_map(|path| name.captures_iter(path).map(|found| found.get(1).unwrap().as_str()).collect::<Vec<_>>())
        .collect()
}

#[test]
fn imports_point_down_and_the_sandbox_stands_aside() {
    let layers: Vec<&str> = LAYERS.split_whitespace().collect();
    let declared = include_str!("../../src/lib.rs").matches("mod ").count();
    assert_eq!(declared, layers.len() + 1, "a module is missing from the list");
    for (depth, layer) in layers.iter().enumerate() {
        for (path, source) in sources(layer) {
            let is_demo = ["cli/demo", "cli/sandbox.rs"].iter().any(|part| path.to_string_lossy().contains(part));
            for import in imports(&source) {
                assert!(
                    !layers[..depth].contains(&import) && (import != "sandbox" || is_demo),
                    "{} imports {import}",
                    path.display()
                );
            }
        }
    }
    for (path, source) in sources("sandbox") {
        let allowed = ["sandbox", "contract", "schema", "clock"];
        assert!(
            imports(&source).iter().all(|import| allowed.contains(import)),
            "{} shares the server's code",
            path.display()
        );
    }
}

#[test]
fn only_handlers_name_a_tool() {
    for (path, source) in ["mcp", "pipeline", "safety", "admission"].into_iter().flat_map(sources) {
        for name in TOOLS.iter().flat_map(|tool| {
            [
                format!("\"{}\"", tool.name),
                format!("\"{}\"", tool.wire_name),
                format!("{}::", tool.wire_name),
                format!("ToolId::{:?}", tool.id),
            ]
        }) {
            assert!(!source.contains(&name), "{} names {name}", path.display());
        }
    }
}
