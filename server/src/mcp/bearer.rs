//! Who a request is from, and the HTTP answers for those who may not pass. `http::front` completes each
//! challenge with the address of the resource's metadata.

use std::sync::Arc;

use axum::Json;
use axum::http::header::{AUTHORIZATION, WWW_AUTHENTICATE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::{Server, refusal};
use crate::admission::Denial;
use crate::audit::Kind;
use crate::contract::ScopeSet;
use crate::identity::Caller;
use crate::oauth::access::Invalid;

impl Server {
    pub(super) async fn authenticate(&self, headers: &HeaderMap) -> Result<Arc<Caller>, Response> {
        let credentials = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let token =
            credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
        let (result, description) = match token.map(|token| self.tokens.verify(token)) {
            Some(Ok(caller)) => return Ok(caller),
            Some(Err(Invalid::Expired)) => ("TOKEN_EXPIRED", "The access token has expired. Refresh it."),
            Some(Err(Invalid::NotOurs)) => ("TOKEN_INVALID", "The access token is not one that this server issued."),
            // Every client's first request has no token, and RFC 6750 gives it no error code.
            None => {
                let body = json!({"error": "unauthorized", "error_description": "Sign in, then send the access token as a Bearer token."});
                return Err((StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, "Bearer")], Json(body)).into_response());
            }
        };
        self.app.audit.count(self.app.audit.event(Kind::Authentication, result)).await;
        Err(self.invalid_token(description))
    }

    pub(super) async fn deny(&self, denial: Denial, caller: &Caller) -> Response {
        match denial {
            Denial::GrantGone => {
                self.app.audit.count(self.app.audit.event(Kind::Authentication, "GRANT_REVOKED").by(caller)).await;
                self.invalid_token("This connection has been revoked or has expired. Connect again.")
            }
            Denial::StreamGone => {
                refusal(StatusCode::NOT_FOUND, "The event stream has closed. Open another with GET /sse.", None)
            }
            Denial::Store(error) => {
                self.app.metrics.limit_hit("store_unavailable");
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
        }
    }

    /// Asks for the granted scopes too, so that stepping up loses none.
    pub(super) fn scope_challenge(&self, scopes: ScopeSet) -> String {
        format!(r#"Bearer error="insufficient_scope", scope="{scopes}""#)
    }

    fn invalid_token(&self, description: &str) -> Response {
        let challenge = format!(r#"Bearer error="invalid_token", error_description="{description}""#);
        let body = json!({"error": "invalid_token", "error_description": description});
        (StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, challenge)], Json(body)).into_response()
    }
}
