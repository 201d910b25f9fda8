//! The routes that belong to no tool: status, sign-in, principals, settling and the audit table.

mod audit;
mod sign_in;

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::Sandbox;
use super::assertion::{Caller, Service};
use super::refusal::Answer;
use super::tenancy::Principal;
use super::writes;
use crate::contract::{BACKEND_PREFIX, ErrorCode};

pub fn routes() -> Router<Sandbox> {
    let api = |path: &str| format!("{BACKEND_PREFIX}{path}");
    let audit_events = get(audit::list).post(audit::append).layer(DefaultBodyLimit::max(audit::MAX_BYTES));
    Router::new()
        .route("/mcp/sign-in", get(sign_in::page).post(sign_in::choose))
        .route(&api("/sign-in/redeem"), post(sign_in::redeem))
        .route(&api("/status"), get(status))
        .route(&api("/principals/{kind}/{id}"), get(principal))
        .route(&api("/operations/{id}/settle"), post(settle))
        .route(&api("/audit-events"), audit_events)
}

async fn status(_: Service, State(sandbox): State<Sandbox>) -> Json<Value> {
    Json(json!({"data": {"time": sandbox.0.config.clock.now()}}))
}

async fn principal(
    _: Service,
    State(sandbox): State<Sandbox>,
    Path((kind, id)): Path<(String, i64)>,
) -> Answer<Json<Value>> {
    let principal = Principal::new(&kind, id).ok_or(ErrorCode::AccountGone)?;
    let data = sandbox.blocking(move |shared| shared.database.read(|db| principal.describe(db))).await?;
    Ok(Json(json!({"data": data})))
}

async fn settle(caller: Caller, State(sandbox): State<Sandbox>, Path(id): Path<String>) -> Answer<Json<Value>> {
    let now = sandbox.0.config.clock.now();
    sandbox.blocking(move |shared| writes::settle(&shared.database, &id, caller.principal, now)).await.map(Json)
}
