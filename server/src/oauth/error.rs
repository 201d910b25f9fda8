//! A refusal, under the name that its RFC gives it.

use std::borrow::Cow;
use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::app::App;
use crate::audit::{Event, EventKind};
use crate::store::StoreError;

const OUTAGE_RETRY_AFTER: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    AccessDenied,
    InvalidClient,
    InvalidClientMetadata,
    InvalidGrant,
    InvalidRedirectUri,
    InvalidRequest,
    InvalidScope,
    InvalidTarget,
    UnsupportedGrantType,
    UnsupportedResponseType,
    /// The store, Mappy or a client's document cannot be reached now.
    Unavailable,
    RateLimited(Duration),
}

/// The description never repeats what the client sent: RFC 6749 allows it only plain ASCII.
#[derive(Clone, Debug)]
pub struct Error {
    pub code: Code,
    pub description: Cow<'static, str>,
}

impl Code {
    pub fn because(self, description: impl Into<Cow<'static, str>>) -> Error {
        Error { code: self, description: description.into() }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::AccessDenied => "access_denied",
            Self::InvalidClient => "invalid_client",
            Self::InvalidClientMetadata => "invalid_client_metadata",
            Self::InvalidGrant => "invalid_grant",
            Self::InvalidRedirectUri => "invalid_redirect_uri",
            Self::InvalidRequest => "invalid_request",
            Self::InvalidScope => "invalid_scope",
            Self::InvalidTarget => "invalid_target",
            Self::UnsupportedGrantType => "unsupported_grant_type",
            Self::UnsupportedResponseType => "unsupported_response_type",
            Self::Unavailable | Self::RateLimited(_) => "temporarily_unavailable",
        }
    }

    pub fn status(self) -> StatusCode {
        match self {
            Self::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            Self::RateLimited(_) => StatusCode::TOO_MANY_REQUESTS,
            _ => StatusCode::BAD_REQUEST,
        }
    }

    /// The `Retry-After` header, if waiting helps.
    pub fn retry_after(self) -> Option<[(axum::http::HeaderName, u64); 1]> {
        let wait = match self {
            Self::Unavailable => OUTAGE_RETRY_AFTER,
            Self::RateLimited(wait) => wait,
            _ => return None,
        };
        Some([(RETRY_AFTER, wait.as_secs() + 1)])
    }
}

impl Error {
    /// This refusal for the audit trail. `step` says where in the flow it happened.
    pub fn event(&self, app: &App, step: &str) -> Event {
        let event = match self.code {
            Code::RateLimited(_) => app.audit.event(EventKind::RateLimited, "RATE_LIMITED"),
            code => app.audit.event(EventKind::Authorization, &code.name().to_uppercase()),
        };
        event.details(json!({"step": step, "cause": self.description}))
    }

    /// Anyone can cause refusals without limit, so they are counted rather than stored one by one.
    pub async fn counted(self, app: &App, step: &str) -> Self {
        app.audit.count(self.event(app, step)).await;
        self
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        tracing::error!(%error, "an authorization request was refused");
        Code::Unavailable.because("The server's store is unavailable. Try again shortly.")
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let body = json!({"error": self.code.name(), "error_description": self.description});
        (self.code.status(), self.code.retry_after(), Json(body)).into_response()
    }
}
