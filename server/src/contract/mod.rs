//! The catalog as Rust: the code that build.rs generates, and the few types it is written against.

mod error;
mod language;
mod preview;
mod reply;
mod scopes;
mod spec;

pub use error::{Fault, ToolError};
pub use jiff::civil::Date;
pub use language::Language;
pub use preview::{Change, Named, ObjectState, Preview, TargetLocation, Warning};
pub use reply::{DateTime, Endpoint, Outcome, ReadEndpoint, Reply, Stage, WriteEndpoint, typed};
pub use scopes::ScopeSet;
pub use spec::*;

include!(concat!(env!("OUT_DIR"), "/contract.rs"));

impl ToolId {
    pub fn tool(self) -> &'static Tool {
        &TOOLS[self as usize]
    }
}

impl Tool {
    pub fn needs(&self) -> ScopeSet {
        self.scopes.iter().copied().collect()
    }
}

impl ErrorCode {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }
}
