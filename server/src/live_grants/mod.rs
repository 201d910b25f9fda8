//! What happens to a grant while its access tokens are out: its person changes its scopes, and its client uses it.
//! Both ride on the gate's one transaction.

mod scope_changes;
mod usage;

pub use scope_changes::ScopeChanges;
pub use usage::{Usage, UsageLog};
