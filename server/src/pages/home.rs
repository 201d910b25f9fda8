//! The page for someone who opens the server's address in a browser, and the response for an unknown path.

use std::sync::Arc;

use askama::Template;
use axum::Json;
use axum::extract::State;
use axum::http::header::{ACCEPT, ALLOW};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use serde_json::json;

use super::frame::Page;
use super::notice::Notice;
use super::paths;
use super::words::{my_connections, t};
use crate::app::App;

#[derive(Template)]
#[template(path = "home.html", config = "server/src/pages/templates/askama.toml")]
struct Home {
    mcp_url: String,
    sse_url: String,
    claude_code: String,
    vs_code: String,
    cursor: String,
}

pub async fn show(State(app): State<Arc<App>>, headers: HeaderMap) -> Response {
    // This path is also the MCP endpoint, and a client that asks it for a stream must be told that there is none.
    if accepts(&headers, "text/event-stream") {
        return (StatusCode::METHOD_NOT_ALLOWED, [(ALLOW, "POST")]).into_response();
    }
    let url = app.site.url("/mcp");
    let home = Home {
        claude_code: format!("claude mcp add --transport http mappy {url}"),
        vs_code: format!("{:#}", json!({"servers": {"mappy": {"type": "http", "url": url}}})),
        cursor: format!("{:#}", json!({"mcpServers": {"mappy": {"url": url}}})),
        sse_url: app.site.url("/sse"),
        mcp_url: url,
    };
    Page::new(t("AI と接続する", "Connect your AI"), &home).into_response()
}

pub async fn elsewhere(State(app): State<Arc<App>>, uri: Uri, headers: HeaderMap) -> Response {
    let path = uri.path();
    if path.ends_with('/') {
        let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        return Redirect::temporary(&app.site.url(&format!("{}{query}", path.trim_end_matches('/')))).into_response();
    }
    if accepts(&headers, "text/html") {
        return Notice::no_such_page().into_response();
    }
    let description = format!("There is nothing at this path. The MCP endpoint is {}.", app.site.url("/mcp"));
    (StatusCode::NOT_FOUND, Json(json!({"error": "not_found", "error_description": description}))).into_response()
}

fn accepts(headers: &HeaderMap, media_type: &str) -> bool {
    headers.get_all(ACCEPT).iter().filter_map(|accept| accept.to_str().ok()).any(|accept| accept.contains(media_type))
}
