//! What a browser sees: the sign-in hand-off, consent, approval and a person's connections, which run no script and
//! load nothing, and the docs site.

mod approval;
mod connections;
mod consent;
mod cookies;
mod docs;
mod frame;
mod home;
mod notice;
mod session;
mod sign_in;
mod words;

use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::get;

use crate::app::App;

pub fn routes(app: &Arc<App>) -> Router {
    Router::new()
        .route("/", get(home::show))
        .route("/oauth/authorize", get(consent::begin))
        .route(consent::PATH, get(consent::show).post(consent::decide))
        .route(sign_in::PATH, get(sign_in::begin))
        .route("/sign-in/callback", get(sign_in::finish))
        .route(connections::PATH, get(connections::show).post(connections::change))
        .route("/approve/{id}", get(approval::show).post(approval::decide))
        .route_layer(from_fn_with_state(app.clone(), frame::surround))
        .with_state(app.clone())
        .merge(docs::routes())
}
