//! The authorization server, as clients and browsers meet it.

mod authorize;
pub mod browser;
mod codes;
mod command;
mod discovery;
mod documents;
pub mod flow;
mod refresh;
mod registration;
mod tokens;
