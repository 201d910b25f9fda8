//! Which clients may connect, besides the built-in ones.

use clap::{Args, value_parser};
use url::{Origin, Url};

use super::is_loopback;

const MAX_URI_BYTES: usize = 512;
/// Schemes that the browser handles itself, instead of handing the code to an app.
const BROWSER_SCHEMES: [&str; 9] = ["about", "blob", "data", "file", "ftp", "javascript", "vbscript", "ws", "wss"];

#[derive(Args, Clone, Debug)]
pub struct OauthSettings {
    /// Redirect URIs that clients may use, besides loopback and the built-in clients'; a final {id} is any one segment
    #[arg(long, env = "MAPPY_MCP_REDIRECT_URIS", value_delimiter = ',', value_name = "URIS", help_heading = "Clients")]
    #[arg(value_parser = redirect_uri)]
    pub redirect_uris: Vec<String>,

    /// Fetch client ID metadata documents only from these hosts, which may be private, and the built-in clients' [default: any public host]
    #[arg(long, env = "MAPPY_MCP_CLIENT_HOSTS", value_delimiter = ',', value_name = "HOSTS", help_heading = "Clients")]
    #[arg(value_parser = client_host)]
    pub client_hosts: Vec<Origin>,

    /// Registrations, and fetches of client documents, an hour for each address; five times as many for all together
    #[arg(long, env = "MAPPY_MCP_RATE_REGISTER", default_value_t = 200, help_heading = "Clients")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub rate_register: u32,
}

/// The URI, if it is safe to send an authorization code to.
pub fn parse_redirect(uri: &str) -> Option<Url> {
    // A parser drops or rewrites these, and what was checked would not be what is followed.
    let is_plain = uri.len() <= MAX_URI_BYTES && uri.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    Url::parse(uri).ok().filter(|url| {
        let is_private = url.scheme() != "http" || is_loopback(url);
        let is_bare = url.fragment().is_none() && url.username().is_empty() && url.password().is_none();
        is_plain && is_private && is_bare && !BROWSER_SCHEMES.contains(&url.scheme())
    })
}

fn redirect_uri(text: &str) -> Result<String, &'static str> {
    const EXPECTED: &str = "expected an https URL or an app's own scheme, without a fragment or a user name";
    let text = text.trim();
    parse_redirect(text).map(|_| text.to_owned()).ok_or(EXPECTED)
}

fn client_host(text: &str) -> Result<Origin, &'static str> {
    let text = text.trim();
    let url = if text.contains("://") { Url::parse(text) } else { Url::parse(&format!("https://{text}")) };
    let is_safe = |url: &Url| url.scheme() == "https" || (url.scheme() == "http" && is_loopback(url));
    let url = url.ok().filter(|url| is_safe(url) && url.path() == "/");
    url.map(|url| url.origin()).ok_or("expected a host name without a path; plain http is for loopback only")
}
