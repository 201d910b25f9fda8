//! One HTTP exchange with Mappy.

use std::time::Duration;

use axum::body::Bytes;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use reqwest::header::{ACCEPT, ACCEPT_LANGUAGE, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Client, ClientBuilder, RequestBuilder};

use super::failure::{Failure, interpret};
use super::request::Request;
use crate::contract::{ErrorCode, Language};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");
const JSON: HeaderValue = HeaderValue::from_static("application/json");
/// Shorter than Apache's and nginx's keep-alive, so that a write is not sent down a connection as it closes.
const IDLE_TIMEOUT: Duration = Duration::from_secs(4);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);

/// A client that sends each request once, to `url` and nowhere else.
pub fn client_for(url: &str) -> ClientBuilder {
    let client =
        Client::builder().redirect(reqwest::redirect::Policy::none()).retry(reqwest::retry::never()).no_proxy();
    // Plain HTTP must also work where the system has no certificates.
    if url.starts_with("http:") { client.tls_certs_only([]) } else { client }
}

pub struct Transport {
    client: Client,
    base_url: String,
}

impl Transport {
    pub fn new(url: &str, language: Language) -> reqwest::Result<Self> {
        // With any other Accept, Laravel answers a validation error with a redirect.
        let headers = [(ACCEPT, JSON), (ACCEPT_LANGUAGE, HeaderValue::from_static(language.accept_language()))];
        let client = client_for(url)
            .default_headers(HeaderMap::from_iter(headers))
            .user_agent(concat!("mappy-mcp/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT_TIMEOUT)
            .pool_idle_timeout(IDLE_TIMEOUT);
        Ok(Self { client: client.build()?, base_url: url.trim_end_matches('/').to_owned() })
    }

    /// The request without its assertion.
    pub fn prepare(&self, request: &Request<'_>) -> RequestBuilder {
        let before_query = if request.query.is_empty() { "" } else { "?" };
        let url = [&self.base_url, &request.path, before_query, &request.query].concat();
        let prepared = self.client.request(request.method(), url);
        let prepared = prepared.header(REQUEST_ID, request.trace.request_id.to_string());
        let prepared = prepared.header(TRACEPARENT, request.trace.traceparent());
        match &request.body {
            Some(body) => prepared.header(CONTENT_TYPE, JSON).body(body.clone()),
            None => prepared,
        }
    }

    /// Gives the body of a success.
    pub async fn send(&self, request: &Request<'_>, assertion: &str) -> Result<Bytes, Failure> {
        let unanswered = |was_sent: bool, cause: anyhow::Error| {
            tracing::warn!(request_id = %request.trace.request_id, path = request.path, "no answer from Mappy: {cause:#}");
            if was_sent { Failure::InDoubt(ErrorCode::BackendUnavailable.into()) } else { Failure::Unreachable }
        };
        let response = self.prepare(request).bearer_auth(assertion).send().await;
        // The URL's query may hold what a person searched for.
        let response = response
            .map_err(|error| unanswered(!error.is_connect() && !error.is_builder(), error.without_url().into()))?;
        let (head, body) = axum::http::Response::from(response).into_parts();
        let body = match Limited::new(body, request.max_bytes).collect().await {
            Ok(body) => body.to_bytes(),
            Err(error) if !error.is::<LengthLimitError>() => {
                return Err(unanswered(true, anyhow::Error::from_boxed(error)));
            }
            Err(_) if head.status.is_success() => return Err(Failure::TooLarge),
            Err(_) => Bytes::new(),
        };
        if head.status.is_success() {
            return Ok(body);
        }
        let failure = interpret(head.status, &head.headers, &body);
        if failure.needs_an_operator() {
            let status = head.status.as_u16();
            tracing::warn!(request_id = %request.trace.request_id, path = request.path, status, "Mappy failed");
        }
        Err(failure)
    }
}
