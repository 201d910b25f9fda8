//! The OAuth 2.1 authorization server: clients, codes, tokens and the grants behind them. What a browser sees of it is
//! in `pages`.

pub mod access;
pub mod addresses;
pub mod clients;
pub mod codes;
pub mod documents;
mod endpoints;
mod error;
pub mod grants;
pub mod held;
mod metadata;
mod parameters;
mod redirects;
mod refresh;
mod registration;
mod renewal;
pub mod request;
pub mod resource;
pub mod scopes;
mod token;

use std::sync::Arc;

use axum::Router;
use axum::http::HeaderValue;
use axum::http::header::{CACHE_CONTROL, PRAGMA};
use axum::middleware::map_response;
use axum::response::Response;
use axum::routing::post;

pub use error::{Code, Error};
pub use parameters::Parameters;

use crate::app::App;
use access::AccessTokens;
use endpoints::Server;

pub fn routes(app: &Arc<App>) -> anyhow::Result<Router> {
    let server = Arc::new(Server { tokens: AccessTokens::new(app)?, app: app.clone() });
    let routes = Router::new()
        .route("/oauth/register", post(registration::register).with_state(app.clone()))
        .route("/oauth/token", post(endpoints::issue))
        .route("/oauth/revoke", post(endpoints::revoke))
        .route_layer(map_response(uncached));
    Ok(routes.with_state(server).merge(metadata::routes(app)))
}

async fn uncached(mut response: Response) -> Response {
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response.headers_mut().insert(PRAGMA, HeaderValue::from_static("no-cache"));
    response
}
