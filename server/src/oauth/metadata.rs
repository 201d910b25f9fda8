//! The two documents from which a client learns everything else: RFC 9728 and RFC 8414.

use std::sync::Arc;

use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::HOST;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use super::token::GRANT_TYPES;
use super::{resource, scopes};
use crate::app::App;
use crate::contract::TITLE;

pub fn routes(app: &Arc<App>) -> Router {
    let routes = resource::PATHS.into_iter().chain([""]).fold(Router::new(), |routes, path| {
        let describe = async move |State(app): State<Arc<App>>, headers: HeaderMap| protected(&app, &headers, path);
        routes
            .route(&format!("{}{path}", resource::METADATA), get(describe))
            // Some clients take the endpoint's URL for the issuer, and so add its path here too.
            .route(&format!("/.well-known/oauth-authorization-server{path}"), get(server))
    });
    routes.with_state(app.clone())
}

fn protected(app: &App, headers: &HeaderMap, path: &str) -> Json<Value> {
    Json(json!({
        "resource": resource::origin_as_reached(&app.site, headers.get(HOST)) + path.trim_end_matches('/'),
        "resource_name": app.settings.language.say(TITLE),
        "resource_documentation": app.site.url("/docs"),
        "authorization_servers": [app.site.origin],
        "scopes_supported": scopes::served(&app.settings).names(),
        "bearer_methods_supported": ["header"],
    }))
}

async fn server(State(app): State<Arc<App>>) -> Json<Value> {
    let site = &app.site;
    Json(json!({
        "issuer": site.origin,
        "authorization_endpoint": site.url("/oauth/authorize"),
        "token_endpoint": site.url("/oauth/token"),
        "registration_endpoint": site.url("/oauth/register"),
        "revocation_endpoint": site.url("/oauth/revoke"),
        "service_documentation": site.url("/docs"),
        "scopes_supported": scopes::served(&app.settings).names(),
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": GRANT_TYPES,
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": ["none"],
        "revocation_endpoint_auth_methods_supported": ["none"],
        "authorization_response_iss_parameter_supported": true,
        "client_id_metadata_document_supported": true,
    }))
}
