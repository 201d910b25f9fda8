//! Client ID metadata documents: a client whose id is the URL of its own description.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use axum::http::header::{ACCEPT, CACHE_CONTROL};
use axum::http::{HeaderMap, StatusCode};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::Deserialize;
use serde::de::IgnoredAny;
use url::Url;

use super::{Code, Error};
use crate::backend::client_for;

const MAX_BYTES: usize = 16 << 10;
/// For looking up the host, and again for fetching the document.
pub(super) const TIMEOUT: Duration = Duration::from_secs(5);
/// Even a `no-store` document is cached this long, so that one sign-in needs only one fetch.
const MIN_TTL: Duration = Duration::from_secs(60);
const DEFAULT_TTL: Duration = Duration::from_secs(3_600);
const MAX_TTL: Duration = Duration::from_secs(24 * 3_600);

#[derive(Deserialize)]
pub struct Document {
    client_id: String,
    pub client_name: String,
    pub redirect_uris: Vec<String>,
    client_secret: Option<IgnoredAny>,
    token_endpoint_auth_method: Option<String>,
    #[serde(default)]
    token_endpoint_auth_methods_supported: Vec<String>,
}

/// The document, and how long to keep it. Only these addresses are tried: a second look-up could give others.
pub async fn fetch(url: &Url, addresses: &[IpAddr]) -> Result<(Document, Duration), Error> {
    let addresses: Vec<_> = addresses.iter().map(|address| SocketAddr::new(*address, 0)).collect();
    let client = client_for(url.as_str()).timeout(TIMEOUT).user_agent(concat!("mappy-mcp/", env!("CARGO_PKG_VERSION")));
    let client = client.resolve_to_addrs(url.host_str().unwrap_or_default(), &addresses);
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
    let document: Document = serde_json::from_slice(&body.to_bytes()).map_err(|_| {
        invalid("The client's metadata document is not JSON with client_id, client_name and redirect_uris.")
    })?;
    document.check(url)?;
    Ok((document, freshness(&head.headers).clamp(MIN_TTL, MAX_TTL)))
}

fn freshness(headers: &HeaderMap) -> Duration {
    let lists = headers.get_all(CACHE_CONTROL).into_iter().filter_map(|list| list.to_str().ok());
    let seconds = |directive: &str| match directive.trim().to_ascii_lowercase().as_str() {
        "no-store" | "no-cache" => Some(0),
        other => other.strip_prefix("max-age=")?.parse().ok(),
    };
    lists.flat_map(|list| list.split(',')).filter_map(seconds).min().map_or(DEFAULT_TTL, Duration::from_secs)
}

impl Document {
    fn check(&self, url: &Url) -> Result<(), Error> {
        if self.client_id != url.as_str() {
            return Err(invalid("The client_id in the metadata document is not the document's URL."));
        }
        // ChatGPT prefers private_key_jwt, and lists `none` among what it can also do.
        let can_be_public = self.token_endpoint_auth_method.as_ref().is_none_or(|method| method == "none")
            || self.token_endpoint_auth_methods_supported.iter().any(|method| method == "none");
        if !can_be_public || self.client_secret.is_some() {
            return Err(invalid(
                "The metadata document must allow the token_endpoint_auth_method none, and hold no secret.",
            ));
        }
        Ok(())
    }
}

pub(super) fn unreachable() -> Error {
    Code::Unavailable.because("The client's metadata document could not be fetched.")
}

pub(super) fn invalid(description: impl Into<std::borrow::Cow<'static, str>>) -> Error {
    Code::InvalidClient.because(description)
}
