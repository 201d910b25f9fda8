//! The MCP endpoint as an OAuth resource. Every spelling of its URL is the one audience (RFC 8707), and each spelling
//! gets metadata that names it, since clients refuse any other (RFC 9728).

use axum::http::HeaderValue;
use axum::http::header::HOST;
use axum::http::request::Parts;
use axum::http::uri::Authority;
use url::Url;

use super::{Code, Error, Parameters};
use crate::settings::{Site, is_loopback};

/// The endpoint's paths, as people paste them.
pub const PATHS: [&str; 7] = ["/mcp", "/mcp/", "/messages", "/messages/", "/sse", "/sse/", "/"];
pub(super) const METADATA: &str = "/.well-known/oauth-protected-resource";

/// A request that names no resource means this one, as clients from before 2025-06-18 do.
pub(super) fn check(site: &Site, parameters: &Parameters) -> Result<(), Error> {
    if parameters.all("resource").all(|resource| is_ours(site, resource)) {
        return Ok(());
    }
    Err(Code::InvalidTarget.because(format!("resource must be {}.", site.url("/mcp"))))
}

fn is_ours(site: &Site, resource: &str) -> bool {
    let (Ok(url), Ok(ours)) = (Url::parse(resource), Url::parse(&site.origin)) else { return false };
    let is_our_host = url.host_str().map(|host| host.trim_end_matches('.')) == ours.host_str()
        || (is_loopback(&url) && is_loopback(&ours));
    is_our_host
        && (url.scheme(), url.port(), url.username()) == (ours.scheme(), ours.port(), "")
        && url.fragment().is_none()
        && PATHS.contains(&url.path())
}

/// Our origin under the name that the client used: a server on loopback has several.
pub(super) fn origin_as_reached(site: &Site, host: Option<&HeaderValue>) -> String {
    let alias = || {
        let mut url = Url::parse(&site.origin).ok().filter(is_loopback)?;
        url.set_host(Some(Authority::try_from(host?.as_bytes()).ok()?.host())).ok()?;
        is_loopback(&url).then(|| url.origin().ascii_serialization())
    };
    alias().unwrap_or_else(|| site.origin.clone())
}

/// A `WWW-Authenticate` challenge with these parameters, which points to the metadata of the URL that was called.
pub fn challenge(site: &Site, head: &Parts, parameters: &[(&str, &str)]) -> String {
    let parameters: String = parameters.iter().map(|(name, value)| format!(r#"{name}="{value}", "#)).collect();
    let (origin, path) = (origin_as_reached(site, head.headers.get(HOST)), head.uri.path().trim_end_matches('/'));
    format!(r#"Bearer {parameters}resource_metadata="{origin}{METADATA}{path}""#)
}
