//! Where a browser may be sent with a code.

use url::Url;

use super::{OauthSettings, clients};
use crate::settings::is_loopback;

const ANY_SEGMENT: &str = "{id}";
const MOST_BYTES: usize = 512;
/// Schemes that the browser handles itself, instead of handing the code to an app.
const BROWSER_SCHEMES: [&str; 9] = ["about", "blob", "data", "file", "ftp", "javascript", "vbscript", "ws", "wss"];

/// The URI, if its form is fit to carry a code.
pub fn parse(uri: &str) -> Option<Url> {
    // A parser drops or rewrites these, and what was checked would not be what is followed.
    let is_plain = uri.len() <= MOST_BYTES && uri.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    Url::parse(uri).ok().filter(|url| {
        let is_private = url.scheme() != "http" || is_loopback(url);
        let is_bare = url.fragment().is_none() && url.username().is_empty() && url.password().is_none();
        is_plain && is_private && is_bare && !BROWSER_SCHEMES.contains(&url.scheme())
    })
}

/// The URI, if it is loopback, a built-in client's or the operator's.
pub fn allowed(settings: &OauthSettings, uri: &str) -> Option<Url> {
    let mut listed = clients::known_redirects().chain(settings.redirect_uris.iter().map(String::as_str));
    parse(uri).filter(|url| is_local(url) || listed.any(|pattern| fits(pattern, uri)))
}

/// Exactly the same, but that a local app takes whichever port is free (RFC 8252).
pub fn fits(pattern: &str, uri: &str) -> bool {
    if let Some(start) = pattern.strip_suffix(ANY_SEGMENT) {
        let is_id = |id: &str| id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        return uri.strip_prefix(start).is_some_and(|id| !id.is_empty() && is_id(id));
    }
    let portless = |uri| {
        let mut url = parse(uri).filter(is_local)?;
        url.set_port(None).ok().map(|()| url)
    };
    pattern == uri || portless(pattern).is_some_and(|pattern| Some(pattern) == portless(uri))
}

fn is_local(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https") && is_loopback(url)
}
