use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=catalog");
    let catalog = mappy_mcp_codegen::read(Path::new("catalog")).map_err(|faults| faults.to_string())?;
    let path = Path::new(&std::env::var("OUT_DIR")?).join("contract.rs");
    Ok(std::fs::write(path, mappy_mcp_codegen::emit::rust::emit(&catalog))?)
}
