//! The page for someone who opens the server's address in a browser.

use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::http::header::{ACCEPT, ALLOW};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};

use super::connections;
use super::frame::Page;
use super::words::t;
use crate::app::App;

#[derive(Template)]
#[template(path = "home.html", config = "server/src/pages/templates/askama.toml")]
struct Home {
    mcp_url: String,
}

pub async fn show(State(app): State<Arc<App>>, headers: HeaderMap) -> Response {
    // This path is also the MCP endpoint, and a client that asks it for a stream must be told that there is none.
    if headers
        .get(ACCEPT)
        .and_then(|accept| accept.to_str().ok())
        .is_some_and(|accept| accept.contains("text/event-stream"))
    {
        return (StatusCode::METHOD_NOT_ALLOWED, [(ALLOW, "POST, DELETE")]).into_response();
    }
    Page::new(t("AI と接続する", "Connect your AI"), &Home { mcp_url: app.site.url("/mcp") }).into_response()
}
