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
use axum::routing::{delete, get};

pub use endpoint::post;
pub use rpc::refusal;

use crate::app::App;
use crate::oauth::access::AccessTokens;
use crate::oauth::resource::PATHS;
use streams::Streams;

pub struct Server {
    app: Arc<App>,
    tokens: AccessTokens,
    streams: Streams,
}

impl Server {
    pub fn new(app: &Arc<App>) -> anyhow::Result<Arc<Self>> {
        Ok(Arc::new(Self { tokens: AccessTokens::new(app)?, streams: Streams::default(), app: app.clone() }))
    }

    /// Every method but POST, which goes to `post` without the cost of a router.
    pub fn routes(self: &Arc<Self>) -> Router {
        let endpoint =
            delete(endpoint::end_session).fallback(async || endpoint::not_allowed("This endpoint takes POST."));
        // People paste the server's URL in any of these spellings.
        let routes = PATHS.into_iter().fold(Router::new(), |routes, path| match path.trim_end_matches('/') {
            "" => routes.route(path, endpoint.clone()),
            "/sse" => routes.route(path, endpoint.clone().merge(get(streams::open))),
            _ => routes.route(path, endpoint.clone().merge(get(endpoint::no_stream))),
        });
        routes.with_state(self.clone())
    }
}
