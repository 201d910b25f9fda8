//! Client ID metadata documents: a client whose id is the URL of its own description.

use std::time::Duration;

use axum::http::header::{ACCEPT, CACHE_CONTROL};
use axum::http::{HeaderMap, StatusCode};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::Deserialize;
use serde::de::IgnoredAny;
use url::Url;

use super::clients::{self, Client};
use super::{Code, Error};
use crate::app::App;
use crate::backend::client_for;
use crate::crypto::hash;
use crate::identity::ClientAddress;
use crate::settings::parse_redirect;
use crate::store::Transaction;

const MAX_BYTES: usize = 16 << 10;
/// The id goes into every access token and audit event.
const MAX_ID_BYTES: usize = 255;
const TIMEOUT: Duration = Duration::from_secs(5);
/// Even `no-store` lasts this long, so that one sign-in is one fetch.
const KEPT_AT_LEAST: Duration = Duration::from_secs(60);
const KEPT_USUALLY: Duration = Duration::from_secs(3_600);
const KEPT_AT_MOST: Duration = Duration::from_secs(24 * 3_600);

#[derive(Deserialize)]
struct Document {
    client_id: String,
    client_name: String,
    redirect_uris: Vec<String>,
    client_secret: Option<IgnoredAny>,
    token_endpoint_auth_method: Option<String>,
    #[serde(default)]
    token_endpoint_auth_methods_supported: Vec<String>,
}

pub async fn client(app: &App, id: &str, url: &Url, from: ClientAddress) -> Result<Client, Error> {
    // Comparing with the parsed form refuses dot segments, and anything else that has two spellings.
    if id.len() > MAX_ID_BYTES || url.as_str() != id || url.path() == "/" || parse_redirect(id).is_none() {
        return Err(invalid("A client_id URL must be https, in its plain form, with a path and without a fragment."));
    }
    if !clients::is_built_in_host(url) && !app.settings.oauth.client_hosts.contains(&url.origin()) {
        return Err(invalid("The client_id's host is not allowed. See MAPPY_MCP_CLIENT_HOSTS."));
    }
    let key = format!("client-document:{}", hash(&[id.as_bytes()]));
    if let Some(kept) = app.store.load(&key).await? {
        return Ok(kept.value);
    }
    clients::admit(app, "documents", from, Transaction::new()).await?;
    let (document, kept) = fetch(url).await?;
    let client = document.describe(id)?;
    app.store.commit(Transaction::new().put(key, &client, kept)).await?;
    Ok(client)
}

async fn fetch(url: &Url) -> Result<(Document, Duration), Error> {
    let unreachable = || Code::Unavailable.because("The client's metadata document could not be fetched.");
    let client = client_for(url.as_str()).timeout(TIMEOUT).user_agent(concat!("mappy-mcp/", env!("CARGO_PKG_VERSION")));
    let fetched = async { client.build()?.get(url.clone()).header(ACCEPT, "application/json").send().await };
    let response = fetched.await.map_err(|error| {
        tracing::warn!(?error, "cannot fetch a client's metadata document");
        unreachable()
    })?;
    let (head, body) = axum::http::Response::from(response).into_parts();
    match head.status {
        StatusCode::OK => {}
        status if status.is_server_error() => return Err(unreachable()),
        status => return Err(invalid(format!("The client's metadata document answered HTTP {}.", status.as_u16()))),
    }
    let body = Limited::new(body, MAX_BYTES).collect().await.map_err(|error| {
        if error.is::<LengthLimitError>() {
            invalid("The client's metadata document is over 16 KiB.")
        } else {
            unreachable()
        }
    })?;
    let document = serde_json::from_slice(&body.to_bytes()).map_err(|_| {
        invalid("The client's metadata document is not JSON with client_id, client_name and redirect_uris.")
    })?;
    Ok((document, freshness(&head.headers).clamp(KEPT_AT_LEAST, KEPT_AT_MOST)))
}

fn freshness(headers: &HeaderMap) -> Duration {
    let lists = headers.get_all(CACHE_CONTROL).into_iter().filter_map(|list| list.to_str().ok());
    let seconds = |directive: &str| match directive.trim().to_ascii_lowercase().as_str() {
        "no-store" | "no-cache" => Some(0),
        other => other.strip_prefix("max-age=")?.parse().ok(),
    };
    lists.flat_map(|list| list.split(',')).filter_map(seconds).min().map_or(KEPT_USUALLY, Duration::from_secs)
}

impl Document {
    fn describe(self, id: &str) -> Result<Client, Error> {
        if self.client_id != id {
            return Err(invalid("The client_id in the metadata document is not the document's URL."));
        }
        // ChatGPT prefers private_key_jwt, and lists `none` among what it can also do.
        let can_be_public = self.token_endpoint_auth_method.is_none_or(|method| method == "none")
            || self.token_endpoint_auth_methods_supported.iter().any(|method| method == "none");
        if !can_be_public || self.client_secret.is_some() {
            return Err(invalid(
                "The metadata document must allow the token_endpoint_auth_method none, and hold no secret.",
            ));
        }
        Client::new(self.client_id, Some(&self.client_name), self.redirect_uris).map_err(invalid)
    }
}

fn invalid(description: impl Into<std::borrow::Cow<'static, str>>) -> Error {
    Code::InvalidClient.because(description)
}
