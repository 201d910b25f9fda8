//! Who is asking: a built-in client, one with a metadata document, or one that registered. All are public clients.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::timeout;
use url::Url;

use super::documents::{self, invalid};
use super::{Code, Error, addresses};
use crate::app::App;
use crate::crypto::hash;
use crate::identity::ClientAddress;
use crate::settings::parse_redirect;
use crate::store::{Check, Mutation, Transaction};

const MAX_NAME_CHARS: usize = 80;
/// The id goes into every access token and audit event.
const MAX_ID_BYTES: usize = 255;
const MAX_REDIRECT_BYTES: usize = 2_048;
/// Much longer than a grant's lifetime, so that someone who comes back later can reconnect.
const USED_TTL: Duration = Duration::from_secs(90 * 24 * 3_600);
pub(super) const UNUSED_TTL: Duration = Duration::from_secs(24 * 3_600);
const HOUR: Duration = Duration::from_secs(3_600);
const ADDRESSES_AT_FULL_RATE: u32 = 5;
/// Counted by the address fetched from, since an attacker can give one host any number of names.
const FETCH_RATE: Check = Check::Rate { limit: 30, window: Duration::from_secs(60) };
const MAX_ADDRESSES_TRIED: usize = 8;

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
    /// The client chooses this itself, unless it is built in.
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
        // These characters could make a name invisible, or reorder the text around it.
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

/// The host that a client's id names. A client that registered itself has none.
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
    let is_web = matches!(url.scheme(), "https" | "http") && parse_redirect(id).is_some();
    // Comparing with the parsed form refuses dot segments, and anything else that has two spellings.
    if !is_web || id.len() > MAX_ID_BYTES || url.as_str() != id || url.path() == "/" {
        return Err(invalid("A client_id URL must be https, in its plain form, with a path and without a fragment."));
    }
    let listed = &app.settings.oauth.client_hosts;
    let is_listed = listed.contains(&url.origin());
    if !(is_listed || is_built_in_host(url) || (listed.is_empty() && url.scheme() == "https")) {
        return Err(invalid("The client_id's host is not allowed. See MAPPY_MCP_CLIENT_HOSTS."));
    }
    let cache_key = format!("client-document:{}", hash(&[id.as_bytes()]));
    if let Some(cached) = app.store.load(&cache_key).await? {
        return Ok(cached.value);
    }
    let (client, ttl) = match fetch(app, url, is_listed, from).await {
        // Others can use up this limit, so a client that is already known falls back to its last copy.
        Err(error) if matches!(error.code, Code::RateLimited(_)) => {
            return registered(app, id).await.map_err(|_| error);
        }
        fetched => fetched?,
    };
    app.store.commit(Transaction::new().put(cache_key, &client, ttl).put(key(id), &client, UNUSED_TTL)).await?;
    Ok(client)
}

/// The client that the document describes, and how long that is fresh.
async fn fetch(app: &App, url: &Url, is_listed: bool, from: ClientAddress) -> Result<(Client, Duration), Error> {
    admit(app, "documents", from, Transaction::new()).await?;
    let resolved = timeout(documents::TIMEOUT, addresses::resolve(url, is_listed, addresses::look_up)).await;
    let mut targets = resolved.map_err(|_| documents::unreachable())??;
    targets.truncate(MAX_ADDRESSES_TRIED);
    let networks: BTreeSet<String> = targets.iter().copied().map(addresses::network).collect();
    let rates = networks.iter().fold(Transaction::new(), |rates, network| {
        rates.check("document_host", format!("rate:document-host:{network}"), FETCH_RATE)
    });
    within_limits(app, rates).await?;
    let (document, ttl) = documents::fetch(url, &targets).await?;
    let client = Client::new(url.to_string(), Some(&document.client_name), document.redirect_uris).map_err(invalid)?;
    // A document can claim any name but not another's host, so the host comes first wherever the name is shown.
    let name = format!("{} ({})", url.host_str().unwrap_or_default(), client.name);
    Ok((Client { name, ..client }, ttl))
}

pub(super) async fn registered(app: &App, id: &str) -> Result<Client, Error> {
    let client = app.store.load(&key(id)).await?.map(|client| client.value);
    client.ok_or_else(|| Code::InvalidClient.because("This client_id is unknown or has expired. Register again."))
}

pub(super) fn key(id: &str) -> String {
    format!("client:{}", hash(&[id.as_bytes()]))
}

/// Keeps a registration, or the last copy of a document, that has led to a token.
pub(super) fn keep(id: &str) -> Transaction {
    Transaction::new().write(key(id), Mutation::Prolong(USED_TTL))
}

pub(super) fn known_redirects<'a>() -> impl Iterator<Item = &'a str> {
    BUILT_IN.iter().flat_map(|(_, _, redirects)| *redirects).chain(&CURSOR_REDIRECTS).copied()
}

fn is_built_in_host(url: &Url) -> bool {
    BUILT_IN.iter().any(|(id, ..)| Url::parse(id).is_ok_and(|id| id.origin() == url.origin()))
}

/// Applies `also` if the rate limits for `what` have room. The limit across all addresses bounds the store's size.
pub(super) async fn admit(app: &App, what: &str, from: ClientAddress, also: Transaction) -> Result<(), Error> {
    let network = addresses::network(from.0);
    let limit = app.settings.oauth.rate_register;
    let ceiling = limit.saturating_mul(ADDRESSES_AT_FULL_RATE);
    let transaction = also
        .check("register", format!("rate:{what}:{network}"), Check::Rate { limit, window: HOUR })
        .check("register_all", format!("rate:{what}"), Check::Rate { limit: ceiling, window: HOUR });
    within_limits(app, transaction).await
}

async fn within_limits(app: &App, transaction: Transaction) -> Result<(), Error> {
    app.store.apply(&transaction).await?.map_err(|refusal| {
        app.metrics.limit_hit(refusal.check);
        Code::RateLimited(refusal.retry_after).because("Too many new clients. Try again later.")
    })
}
