//! Where a browser may be sent with a code.

use url::Url;

use super::clients;
use crate::settings::{OauthSettings, is_loopback, parse_redirect};

const ANY_SEGMENT: &str = "{id}";

/// The URI, if it is loopback, a built-in client's or the operator's.
pub fn allowed(settings: &OauthSettings, uri: &str) -> Option<Url> {
    let mut listed = clients::known_redirects().chain(settings.redirect_uris.iter().map(String::as_str));
    parse_redirect(uri).filter(|url| is_local(url) || listed.any(|pattern| fits(pattern, uri)))
}

/// The URI must match exactly, except that a loopback URI may use any port (RFC 8252).
pub fn fits(pattern: &str, uri: &str) -> bool {
    if let Some(start) = pattern.strip_suffix(ANY_SEGMENT) {
        let is_id = |id: &str| id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        return uri.strip_prefix(start).is_some_and(|id| !id.is_empty() && is_id(id));
    }
    let portless = |uri| {
        let mut url = parse_redirect(uri).filter(is_local)?;
        url.set_port(None).ok().map(|()| url)
    };
    pattern == uri || portless(pattern).is_some_and(|pattern| Some(pattern) == portless(uri))
}

fn is_local(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https") && is_loopback(url)
}
