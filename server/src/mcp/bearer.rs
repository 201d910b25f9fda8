//! Authenticates a request, and builds the HTTP responses for requests that are denied.

use std::sync::Arc;

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::{AUTHORIZATION, WWW_AUTHENTICATE};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::rpc::refusal;
use crate::admission::Denial;
use crate::app::App;
use crate::audit::EventKind;
use crate::identity::Caller;
use crate::oauth::access::{AccessTokens, Invalid};
use crate::oauth::resource;

pub async fn authenticate(app: &App, tokens: &AccessTokens, head: &Parts) -> Result<Arc<Caller>, Response> {
    let credentials = head.headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let token = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
    let (result, description) = match token.map(|token| tokens.verify(token)) {
        Some(Ok(caller)) => return Ok(caller),
        Some(Err(Invalid::Expired)) => ("TOKEN_EXPIRED", "The access token has expired. Refresh it."),
        Some(Err(Invalid::NotOurs)) => ("TOKEN_INVALID", "The access token is not one that this server issued."),
        // Every client's first request has no token, and RFC 6750 gives it no error code.
        None => {
            let body = json!({"error": "unauthorized", "error_description": "Sign in, then send the access token as a Bearer token."});
            let challenge = resource::challenge(&app.site, head, &[]);
            return Err((StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, challenge)], Json(body)).into_response());
        }
    };
    app.audit.count(app.audit.event(EventKind::Authentication, result)).await;
    Err(invalid_token(app, head, description))
}

/// The HTTP error for a denial, or `Ok` if the request should be authenticated and run again.
pub async fn refuse_or_retry(app: &App, head: &Parts, denial: Denial, caller: &Caller) -> Result<(), Response> {
    Err(match denial {
        Denial::ScopesChanged => return Ok(()),
        Denial::GrantGone => {
            app.audit.count(app.audit.event(EventKind::Authentication, "GRANT_REVOKED").by(caller)).await;
            invalid_token(app, head, "This connection has been revoked or has expired. Connect again.")
        }
        Denial::StreamGone => {
            refusal(StatusCode::NOT_FOUND, "The event stream has closed. Open another with GET /sse.", None)
        }
        Denial::Store(error) => {
            app.metrics.limit_hit("store_unavailable");
            tracing::error!(%error, "a request was refused");
            refusal(
                StatusCode::SERVICE_UNAVAILABLE,
                "The server's store is unavailable. Send the same request again shortly.",
                Some(1),
            )
        }
        Denial::AuditBacklog => refusal(
            StatusCode::SERVICE_UNAVAILABLE,
            "The audit trail is full until Mappy takes its events. Try again later.",
            Some(30),
        ),
    })
}

fn invalid_token(app: &App, head: &Parts, description: &str) -> Response {
    let challenge =
        resource::challenge(&app.site, head, &[("error", "invalid_token"), ("error_description", description)]);
    let body = json!({"error": "invalid_token", "error_description": description});
    (StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, challenge)], Json(body)).into_response()
}
