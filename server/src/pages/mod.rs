//! What the server shows in a browser.

pub mod docs;
