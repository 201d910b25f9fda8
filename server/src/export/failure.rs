//! Why there is no file.

use crate::admission::{Denial, Stop};
use crate::contract::{ErrorCode, ToolError};
use crate::store::StoreError;

#[derive(Debug)]
pub enum Failure {
    /// The grant has ended, or its scopes changed while the rows were read.
    Disconnected,
    TooManyRows,
    /// Mappy's answers do not add up to all of the rows.
    Incomplete,
    Refused(ToolError),
}

impl Failure {
    /// Its result in the audit trail.
    pub fn name(&self) -> &str {
        match self {
            Self::Disconnected => "DISCONNECTED",
            Self::TooManyRows => "TOO_MANY_ROWS",
            Self::Incomplete => "INCOMPLETE",
            Self::Refused(error) => error.name(),
        }
    }

    fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!(%cause, "an export failed");
        Self::Refused(ErrorCode::InternalError.into())
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Failed(error) => Self::Refused(error),
            Stop::Denied(Denial::GrantGone | Denial::ScopesChanged) => Self::Disconnected,
            Stop::Denied(Denial::Store(error)) => error.into(),
            Stop::Denied(_) => Self::Refused(ErrorCode::ServerBusy.into()),
        }
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::internal(error)
    }
}

/// Runs work on files away from the async threads.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> Result<T, Failure> {
    tokio::task::spawn_blocking(work).await.map_err(Failure::internal)?.map_err(Failure::internal)
}
