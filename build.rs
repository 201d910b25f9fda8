//! Generates the contract and the docs site from catalog/ into OUT_DIR, so that generated Rust is never stale and never committed.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use mappy_mcp_codegen::emit;

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=catalog");
    let catalog = match mappy_mcp_codegen::read(Path::new("catalog")) {
        Ok(catalog) => catalog,
        Err(faults) => {
            eprintln!("{faults}");
            return ExitCode::FAILURE;
        }
    };
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    for (name, rust) in [("contract.rs", emit::rust::emit(&catalog)), ("site.rs", emit::site::embedded(&catalog))] {
        fs::write(out_dir.join(name), rust).expect("OUT_DIR is writable");
    }
    ExitCode::SUCCESS
}
