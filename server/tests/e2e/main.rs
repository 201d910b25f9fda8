//! The suites that need programs besides Rust, one module each. `cargo xtask e2e [SUITE]` runs them.

#[path = "../integration/harness/mod.rs"]
mod harness;
mod programs;

mod browser;
mod clients;
mod conformance;
mod diff;
mod docs;
mod faults;
mod laravel;
mod redis;
mod tls;
