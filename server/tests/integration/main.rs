//! Every test that needs nothing but Rust. They drive the real HTTP interface through `harness`.

mod advertised;
mod architecture;
mod docs_site;
mod harness;
mod oauth;
mod pages;
mod pipeline;
mod protocol;
mod replica;
mod safety;
mod sandbox;
mod tools;
