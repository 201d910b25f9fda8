//! The token endpoint (RFC 6749) and the revocation endpoint (RFC 7009).

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::HeaderMap;
use serde_json::{Value, json};

use super::access::{self, AccessTokens};
use super::grants::{self, RevocationCause};
use super::refresh::Token;
use super::token::{Issued, read};
use super::{Code, Error, clients, codes, renewal, resource};
use crate::app::App;

pub struct Server {
    pub app: Arc<App>,
    pub tokens: AccessTokens,
}

pub async fn issue(State(server): State<Arc<Server>>, headers: HeaderMap, body: Bytes) -> Result<Json<Value>, Error> {
    match exchange(&server.app, &headers, &body).await {
        Ok(Issued { caller, refresh_token }) => Ok(Json(json!({
            "access_token": server.tokens.issue(&caller),
            "token_type": "Bearer",
            "expires_in": access::LIFETIME.as_secs(),
            "refresh_token": refresh_token,
            "scope": caller.scopes,
        }))),
        Err(error) => Err(error.counted(&server.app, "token").await),
    }
}

async fn exchange(app: &App, headers: &HeaderMap, body: &[u8]) -> Result<Issued, Error> {
    let (parameters, client_id) = read(headers, body)?;
    resource::check(&app.site, &parameters)?;
    let issued = match (parameters.required("grant_type")?, client_id.as_deref()) {
        ("authorization_code", Some(client_id)) => codes::redeem(app, client_id, &parameters).await,
        ("authorization_code", None) => Err(Code::InvalidRequest.because("client_id is missing.")),
        ("refresh_token", client_id) => renewal::redeem(app, client_id, &parameters).await,
        _ => Err(Code::UnsupportedGrantType.because("grant_type must be authorization_code or refresh_token.")),
    };
    // An expired registration must get `invalid_client`, which makes a client register again.
    if issued.as_ref().is_err_and(|error| error.code == Code::InvalidGrant)
        && let Some(client_id) = client_id.filter(|id| clients::publisher(id).is_none())
    {
        clients::registered(app, &client_id).await?;
    }
    issued
}

pub async fn revoke(State(server): State<Arc<Server>>, headers: HeaderMap, body: Bytes) -> Result<(), Error> {
    match end_grant(&server, &headers, &body).await {
        Ok(()) => Ok(()),
        Err(error) => Err(error.counted(&server.app, "revoke").await),
    }
}

/// An access or refresh token revokes its whole grant. An invalid token is not an error (RFC 7009).
async fn end_grant(Server { app, tokens }: &Server, headers: &HeaderMap, body: &[u8]) -> Result<(), Error> {
    let (parameters, client_id) = read(headers, body)?;
    let token = parameters.required("token")?;
    let grant = match (tokens.verify(token), Token::parse(token)) {
        (Ok(caller), _) => grants::load(&*app.store, caller.grant).await?,
        (_, Some(token)) => renewal::grant_of(app, token).await?.map(|(grant, _)| grant.value),
        _ => None,
    };
    let Some(grant) = grant else { return Ok(grants::confirm_revocations(&*app.store).await?) };
    if client_id.is_some_and(|id| id != grant.client_id) {
        return Err(Code::InvalidGrant.because("The token was issued to another client."));
    }
    grants::revoke(&*app.store, &app.audit, &grant, RevocationCause::Client).await?;
    Ok(())
}
