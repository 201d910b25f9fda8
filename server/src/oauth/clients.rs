//! Who is asking: a built-in client, one with a metadata document, or one that registered. All are public clients.

use std::net::IpAddr;
use std::time::Duration;

use ipnet::Ipv6Net;
use serde::{Deserialize, Serialize};
use url::Url;

use super::documents::{self, invalid};
use super::{Code, Error};
use crate::app::App;
use crate::crypto::hash;
use crate::identity::ClientAddress;
use crate::settings::parse_redirect;
use crate::store::{Check, Transaction, Write};

const MAX_NAME_CHARS: usize = 80;
/// The id goes into every access token and audit event.
const MAX_ID_BYTES: usize = 255;
const MAX_REDIRECT_BYTES: usize = 2_048;
/// Well past a grant's life, so that someone who has been away can reconnect.
const KEPT_AFTER_USE: Duration = Duration::from_secs(90 * 24 * 3_600);
const HOUR: Duration = Duration::from_secs(3_600);
const ADDRESSES_AT_FULL_RATE: u32 = 5;

/// Ids, names and redirect URIs. Their documents are never fetched: their hosts may refuse a cloud address.
const BUILT_IN: [(&str, &str, &[&str]); 4] = [
    (
        "https://claude.ai/oauth/mcp-oauth-client-metadata",
        "Claude",
        &["https://claude.ai/api/mcp/auth_callback", "https://claude.com/api/mcp/auth_callback"],
    ),
    (
        "https://claude.ai/oauth/claude-code-client-metadata",
        "Claude Code",
        &["http://localhost/callback", "http://127.0.0.1/callback"],
    ),
    (
        "https://chatgpt.com/oauth/client.json",
        "ChatGPT",
        &["https://chatgpt.com/connector_platform_oauth_redirect", "https://chatgpt.com/connector/oauth/{id}"],
    ),
    (
        "https://vscode.dev/oauth/client-metadata.json",
        "Visual Studio Code",
        &["http://127.0.0.1:33418/", "https://vscode.dev/redirect"],
    ),
];
/// Cursor has no document. It registers these together with a loopback URI.
const CURSOR_REDIRECTS: [&str; 2] =
    ["cursor://anysphere.cursor-mcp/oauth/callback", "https://www.cursor.com/agents/mcp/oauth/callback"];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Client {
    pub id: String,
    /// The client's own word, unless its id is a URL.
    pub name: String,
    pub redirect_uris: Vec<String>,
}

impl Client {
    pub(super) fn new(id: String, name: Option<&str>, redirect_uris: Vec<String>) -> Result<Self, &'static str> {
        if redirect_uris.is_empty() {
            return Err("redirect_uris must name at least one URI.");
        }
        if redirect_uris.iter().map(String::len).sum::<usize>() > MAX_REDIRECT_BYTES {
            return Err("redirect_uris must be at most 2048 bytes in all.");
        }
        // These would let a name hide, or reorder the words around it.
        let is_shown = |char: &char| {
            !char.is_control()
                && !matches!(char, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        };
        let words: Vec<&str> = name.unwrap_or_default().split_whitespace().collect();
        let name: String = words.join(" ").chars().filter(is_shown).take(MAX_NAME_CHARS).collect();
        let name = if name.trim().is_empty() { "MCP client".to_owned() } else { name };
        Ok(Self { id, name, redirect_uris })
    }
}

/// The host that vouches for a client's name. A client that registered itself has none.
pub fn publisher(client_id: &str) -> Option<String> {
    Url::parse(client_id).ok()?.host_str().map(str::to_owned)
}

pub async fn find(app: &App, id: &str, from: ClientAddress) -> Result<Client, Error> {
    if let Some((_, name, redirects)) = BUILT_IN.iter().find(|(known, ..)| *known == id) {
        let redirect_uris = redirects.iter().map(ToString::to_string).collect();
        return Ok(Client { id: id.to_owned(), name: name.to_string(), redirect_uris });
    }
    match Url::parse(id) {
        Ok(url) => documented(app, id, &url, from).await,
        Err(_) => registered(app, id).await,
    }
}

async fn documented(app: &App, id: &str, url: &Url, from: ClientAddress) -> Result<Client, Error> {
    // Comparing with the parsed form refuses dot segments, and anything else that has two spellings.
    if id.len() > MAX_ID_BYTES || url.as_str() != id || url.path() == "/" || parse_redirect(id).is_none() {
        return Err(invalid("A client_id URL must be https, in its plain form, with a path and without a fragment."));
    }
    if !is_built_in_host(url) && !app.settings.oauth.client_hosts.contains(&url.origin()) {
        return Err(invalid("The client_id's host is not allowed. See MAPPY_MCP_CLIENT_HOSTS."));
    }
    let key = format!("client-document:{}", hash(&[id.as_bytes()]));
    if let Some(kept) = app.store.load(&key).await? {
        return Ok(kept.value);
    }
    admit(app, "documents", from, Transaction::new()).await?;
    let (document, kept) = documents::fetch(url).await?;
    let client = Client::new(id.to_owned(), Some(&document.client_name), document.redirect_uris).map_err(invalid)?;
    app.store.commit(Transaction::new().put(key, &client, kept)).await?;
    Ok(client)
}

pub(super) async fn registered(app: &App, id: &str) -> Result<Client, Error> {
    let client = app.store.load(&key(id)).await?.map(|client| client.value);
    client.ok_or_else(|| Code::InvalidClient.because("This client_id is unknown or has expired. Register again."))
}

pub(super) fn key(id: &str) -> String {
    format!("client:{}", hash(&[id.as_bytes()]))
}

/// Keeps a registration that has led to a token.
pub(super) fn keep(id: &str) -> Transaction {
    Transaction::new().write(key(id), Write::Prolong(KEPT_AFTER_USE))
}

pub(super) fn known_redirects<'a>() -> impl Iterator<Item = &'a str> {
    BUILT_IN.iter().flat_map(|(_, _, redirects)| *redirects).chain(&CURSOR_REDIRECTS).copied()
}

fn is_built_in_host(url: &Url) -> bool {
    BUILT_IN.iter().any(|(id, ..)| Url::parse(id).is_ok_and(|id| id.origin() == url.origin()))
}

/// Applies `also` if strangers have not done `what` too often. The limit for all addresses together bounds the store.
pub(super) async fn admit(app: &App, what: &str, from: ClientAddress, also: Transaction) -> Result<(), Error> {
    let network = match from.0 {
        IpAddr::V4(address) => address.to_string(),
        // One subscriber has a whole /64.
        IpAddr::V6(address) => Ipv6Net::new_assert(address, 64).trunc().to_string(),
    };
    let limit = app.settings.oauth.rate_register;
    let ceiling = limit.saturating_mul(ADDRESSES_AT_FULL_RATE);
    let transaction = also
        .check("register", format!("rate:{what}:{network}"), Check::Rate { limit, window: HOUR })
        .check("register_all", format!("rate:{what}"), Check::Rate { limit: ceiling, window: HOUR });
    app.store.apply(transaction).await?.map_err(|refusal| {
        app.metrics.limit_hit(refusal.check);
        Code::RateLimited(refusal.retry_after).because("Too many new clients. Try again later.")
    })
}
