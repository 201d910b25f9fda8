//! The token endpoint (RFC 6749) and the revocation endpoint (RFC 7009).

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytes::Bytes;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::grants::{self, Cause};
use super::refresh::{self, Token};
use super::{Code, Error, Parameters, Server, access, clients, codes, resource};
use crate::app::App;
use crate::identity::Caller;

pub const GRANT_TYPES: [&str; 2] = ["authorization_code", "refresh_token"];

pub struct Issued {
    pub caller: Caller,
    pub refresh_token: String,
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
        ("refresh_token", client_id) => refresh::redeem(app, client_id, &parameters).await,
        _ => Err(Code::UnsupportedGrantType.because("grant_type must be authorization_code or refresh_token.")),
    };
    // Told `invalid_client`, a client registers again. Told `invalid_grant`, it would send its user to a dead end.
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

/// Either kind of token ends the whole connection. One that is not valid has nothing left to end, which is no error.
async fn end_grant(Server { app, tokens }: &Server, headers: &HeaderMap, body: &[u8]) -> Result<(), Error> {
    let (parameters, client_id) = read(headers, body)?;
    let token = parameters.required("token")?;
    let grant = match (tokens.verify(token), Token::parse(token)) {
        (Ok(caller), _) => grants::load(&*app.store, caller.grant).await?,
        (_, Some(token)) => token.grant(app).await?.map(|(grant, _)| grant.value),
        _ => None,
    };
    let Some(grant) = grant else { return Ok(grants::confirm_revocations(&*app.store).await?) };
    if client_id.is_some_and(|id| id != grant.client_id) {
        return Err(Code::InvalidGrant.because("The token was issued to another client."));
    }
    grants::revoke(&*app.store, &app.audit, &grant, Cause::Client).await?;
    Ok(())
}

/// The form, and the client that sent it.
fn read(headers: &HeaderMap, body: &[u8]) -> Result<(Parameters, Option<String>), Error> {
    let media_type = headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok()?.split(';').next());
    if media_type.is_some_and(|given| !given.trim().eq_ignore_ascii_case("application/x-www-form-urlencoded")) {
        return Err(Code::InvalidRequest.because("The body must be application/x-www-form-urlencoded."));
    }
    let parameters = Parameters::parse(body);
    let client_id = parameters.optional("client_id")?.map(str::to_owned).or_else(|| basic_user(headers));
    Ok((parameters, client_id))
}

/// Some libraries send a public client's id this way, with an empty password.
fn basic_user(headers: &HeaderMap) -> Option<String> {
    let (scheme, encoded) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    let pair =
        String::from_utf8(STANDARD.decode(encoded).ok().filter(|_| scheme.eq_ignore_ascii_case("basic"))?).ok()?;
    Some(percent_decode_str(pair.rsplit_once(':')?.0).decode_utf8().ok()?.into())
}
