//! Which `Host` and `Origin` values the server accepts. Both checks defeat DNS rebinding.

use axum::http::header::*;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use url::Url;

use crate::app::App;
use crate::oauth::resource;
use crate::settings::is_loopback;

const CLIENT_ORIGINS: [&str; 5] =
    ["https://claude.ai", "https://claude.com", "https://chatgpt.com", "https://vscode.dev", "https://www.cursor.com"];
const LOOPBACK_HOSTS: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

pub struct Origins {
    hosts: Vec<String>,
    origins: Vec<String>,
}

impl Origins {
    pub fn new(app: &App) -> Self {
        let own = app.site.origin.split_once("://").map_or("", |(_, authority)| authority);
        let hosts =
            [own].into_iter().chain(app.settings.allowed_hosts.iter().map(|host| host.trim())).chain(LOOPBACK_HOSTS);
        let allowed = app.settings.allowed_origins.iter().map(Url::origin).filter(url::Origin::is_tuple);
        Self {
            hosts: hosts.filter_map(|host| Some(host.parse::<Authority>().ok()?.host().to_owned())).collect(),
            origins: allowed
                .map(|origin| origin.ascii_serialization())
                .chain(CLIENT_ORIGINS.map(String::from))
                .chain([app.site.origin.clone()])
                .collect(),
        }
    }

    /// The port is not compared: proxies change it, and rebinding cannot choose the name.
    pub fn is_our_host(&self, host: Option<&HeaderValue>) -> bool {
        let authority = host.and_then(|host| Authority::try_from(host.as_bytes()).ok());
        authority.is_some_and(|authority| {
            self.hosts.iter().any(|ours| ours.eq_ignore_ascii_case(authority.host().trim_end_matches('.')))
        })
    }

    /// Loopback pages are developers' tools such as the MCP Inspector. They still need a token.
    pub fn allows(&self, origin: &HeaderValue) -> bool {
        let Ok(origin) = origin.to_str() else { return false };
        self.origins.iter().any(|allowed| allowed.eq_ignore_ascii_case(origin))
            || Url::parse(origin).is_ok_and(|url| is_loopback(&url))
    }
}

/// Whether this path is open to CORS. Pages, and the demo's tokens, are never shared with another origin.
pub fn is_for_clients(path: &str) -> bool {
    resource::PATHS.contains(&path)
        || path.starts_with("/.well-known/")
        || matches!(path, "/oauth/token" | "/oauth/register" | "/oauth/revoke")
}

pub fn preflight(request: &HeaderMap) -> Response {
    let asked =
        request.get(ACCESS_CONTROL_REQUEST_HEADERS).map(|asked| [(ACCESS_CONTROL_ALLOW_HEADERS, asked.clone())]);
    (
        StatusCode::NO_CONTENT,
        asked,
        [(ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, DELETE"), (ACCESS_CONTROL_MAX_AGE, "7200")],
        (),
    )
        .into_response()
}

pub fn share_with(origin: HeaderValue, response: &mut HeaderMap) {
    response.insert(ACCESS_CONTROL_ALLOW_ORIGIN, origin);
    response.insert(
        ACCESS_CONTROL_EXPOSE_HEADERS,
        HeaderValue::from_static("WWW-Authenticate, Mcp-Session-Id, Retry-After, X-Request-Id"),
    );
    response.append(VARY, HeaderValue::from_static("Origin"));
}
