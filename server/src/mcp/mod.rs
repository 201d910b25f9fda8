//! MCP over HTTP: a thin JSON-RPC layer and its transports, for revisions 2024-11-05 to 2026-07-28.

mod bearer;
mod discovery;
mod endpoint;
mod methods;
mod prompts;
mod revision;
mod rpc;
mod streams;

use std::sync::Arc;

use axum::Router;
use axum::routing::{get, post};

pub use rpc::refusal;

use crate::app::App;
use crate::oauth::access::AccessTokens;
use crate::oauth::resource::PATHS;
use streams::Streams;

struct Server {
    app: Arc<App>,
    tokens: AccessTokens,
    streams: Streams,
}

pub fn routes(app: &Arc<App>) -> anyhow::Result<Router> {
    let server = Arc::new(Server { tokens: AccessTokens::new(app)?, streams: Streams::default(), app: app.clone() });
    let endpoint = post(endpoint::post).delete(endpoint::end_session);
    // People paste the server's URL in any of these spellings.
    let routes = PATHS.into_iter().fold(Router::new(), |routes, path| match path.trim_end_matches('/') {
        "" => routes.route(path, endpoint.clone()),
        "/sse" => routes.route(path, endpoint.clone().merge(get(streams::open))),
        _ => routes.route(path, endpoint.clone().merge(get(endpoint::no_stream))),
    });
    Ok(routes.with_state(server))
}
