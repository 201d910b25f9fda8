//! Tracks two things about a grant that has live access tokens: changes to its scopes, and its use. Both are part of
//! the gate's transaction, so they need no extra trip to the store.

mod scope_changes;
mod usage;

pub use scope_changes::ScopeChanges;
pub use usage::{Usage, UsageLog};
