//! Which clients may connect, besides the built-in ones.

use clap::{Args, value_parser};
use url::{Origin, Url};

use super::redirects;
use crate::settings::is_loopback;

#[derive(Args, Clone, Debug)]
pub struct OauthSettings {
    /// Redirect URIs that clients may use, besides loopback and the built-in clients'; a final {id} is any one segment
    #[arg(long, env = "MAPPY_MCP_REDIRECT_URIS", value_delimiter = ',', value_name = "URIS", help_heading = "Clients")]
    #[arg(value_parser = redirect_uri)]
    pub redirect_uris: Vec<String>,

    /// Hosts whose client ID metadata documents are fetched, besides the built-in clients'
    #[arg(long, env = "MAPPY_MCP_CLIENT_HOSTS", value_delimiter = ',', value_name = "HOSTS", help_heading = "Clients")]
    #[arg(value_parser = client_host)]
    pub client_hosts: Vec<Origin>,

    /// Registrations, and fetches of client documents, an hour for each address; five times as many for all together
    #[arg(long, env = "MAPPY_MCP_RATE_REGISTER", default_value_t = 200, help_heading = "Clients")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub rate_register: u32,
}

fn redirect_uri(text: &str) -> Result<String, &'static str> {
    const EXPECTED: &str = "expected an https URL or an app's own scheme, without a fragment or a user name";
    let text = text.trim();
    redirects::parse(text).map(|_| text.to_owned()).ok_or(EXPECTED)
}

fn client_host(text: &str) -> Result<Origin, &'static str> {
    let text = text.trim();
    let url = if text.contains("://") { Url::parse(text) } else { Url::parse(&format!("https://{text}")) };
    let is_safe = |url: &Url| url.scheme() == "https" || (url.scheme() == "http" && is_loopback(url));
    let url = url.ok().filter(|url| is_safe(url) && url.path() == "/");
    url.map(|url| url.origin()).ok_or("expected a host name without a path; plain http is for loopback only")
}
