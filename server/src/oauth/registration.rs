//! Dynamic client registration (RFC 7591).

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use bytes::Bytes;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::clients::{self, Client};
use super::token::GRANT_TYPES;
use super::{Code, Error, redirects};
use crate::app::App;
use crate::audit::{Event, EventKind, OK};
use crate::crypto::random_token;
use crate::identity::ClientAddress;
use crate::store::Transaction;

/// Other fields, such as a request for a secret, are ignored. The response says what was registered.
#[derive(Deserialize)]
struct Metadata {
    client_name: Option<String>,
    redirect_uris: Option<Vec<String>>,
    grant_types: Option<Vec<String>>,
    response_types: Option<Vec<String>>,
}

pub async fn register(
    State(app): State<Arc<App>>,
    Extension(from): Extension<ClientAddress>,
    body: Bytes,
) -> Result<(StatusCode, Json<Value>), Error> {
    let client = match store(&app, from, &body).await {
        Ok(client) => client,
        Err(error) => return Err(error.counted(&app, "register").await),
    };
    let registered = json!({
        "client_id": client.id,
        "client_id_issued_at": app.clock.now().as_second(),
        "client_name": client.name,
        "redirect_uris": client.redirect_uris,
        "grant_types": GRANT_TYPES,
        "response_types": ["code"],
        "token_endpoint_auth_method": "none",
    });
    Ok((StatusCode::CREATED, Json(registered)))
}

async fn store(app: &App, from: ClientAddress, body: &[u8]) -> Result<Client, Error> {
    let client = read(app, body)?;
    let event =
        app.audit.event(EventKind::Authorization, OK).details(json!({"step": "register", "client_name": client.name}));
    let event = Event { client_id: Some(client.id.clone()), ..event };
    let transaction = Transaction::new().put(clients::key(&client.id), &client, clients::UNUSED_TTL).audit(&event);
    clients::admit(app, "registrations", from, transaction).await?;
    Ok(client)
}

fn read(app: &App, body: &[u8]) -> Result<Client, Error> {
    let metadata = serde_json::from_slice::<Map<_, _>>(body).and_then(Metadata::deserialize).map_err(|_| {
        Code::InvalidClientMetadata.because(
            "The body must be a JSON object: client_name is a string, and redirect_uris, grant_types and response_types are arrays of strings.",
        )
    })?;
    let lacks = |list: Option<Vec<String>>, needed| list.is_some_and(|list| list.iter().all(|item| item != needed));
    if lacks(metadata.grant_types, "authorization_code") || lacks(metadata.response_types, "code") {
        return Err(Code::InvalidClientMetadata.because("Only the authorization code flow is supported."));
    }
    // A client may list the URIs of its desktop and web versions, but needs only one. The answer says which were kept.
    let mut uris = metadata.redirect_uris.unwrap_or_default();
    uris.retain(|uri| redirects::allowed(&app.settings.oauth, uri).is_some());
    if uris.is_empty() {
        return Err(Code::InvalidRedirectUri
            .because("redirect_uris must name a URI that is loopback or allowed. See MAPPY_MCP_REDIRECT_URIS."));
    }
    Client::new(random_token(), metadata.client_name.as_deref(), uris)
        .map_err(|cause| Code::InvalidRedirectUri.because(cause))
}
