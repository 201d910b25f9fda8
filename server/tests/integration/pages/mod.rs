//! The pages, as a browser meets them. The `browser` e2e suite runs them in Chromium.

mod approval;
mod connections;
mod consent;
mod frame;
mod scopes;
mod sign_in;
