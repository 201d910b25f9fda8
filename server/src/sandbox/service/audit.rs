//! The audit table, to which the server ships its events at least once.

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ulid::Ulid;

use crate::sandbox::Sandbox;
use crate::sandbox::assertion::Service;
use crate::sandbox::db::Db;
use crate::sandbox::paging::{Order, Paging};
use crate::sandbox::refusal::{Answer, Refusal};

const MAX_EVENTS: usize = 200;
const MAX_ROWS: usize = 500;
/// Room for a full shipment of events, each with the largest input that a tool takes.
pub const MAX_BYTES: usize = 64 << 20;

#[derive(Deserialize)]
struct Shipment {
    events: Vec<Value>,
}

/// The members of an event that have a column.
#[derive(Deserialize, Serialize)]
struct Columns {
    id: String,
    at: Timestamp,
    kind: String,
    result: String,
    count: i64,
    request_id: Option<String>,
    principal: Option<String>,
    target_user_id: Option<i64>,
    tool: Option<String>,
}

pub async fn append(_: Service, State(sandbox): State<Sandbox>, body: Bytes) -> Answer<Json<Value>> {
    let Shipment { events } = serde_json::from_slice(&body).map_err(|error| Refusal::invalid("events", error))?;
    if events.len() > MAX_EVENTS {
        return Err(Refusal::invalid("events", format!("The events must not have more than {MAX_EVENTS} items.")));
    }
    let rejected = sandbox.blocking(|shared| shared.database.write(|db| insert(db, events))).await?;
    Ok(Json(json!({"data": {"rejected": rejected}})))
}

/// Returns the ids of the malformed events, which do not hold up the others.
fn insert(db: Db, events: Vec<Value>) -> Answer<Vec<String>> {
    let sql = "INSERT OR IGNORE INTO audit_events
               VALUES (:id, :at, :kind, :result, :count, :request_id, :principal, :target_user_id, :tool, :event)";
    let mut rejected = Vec::new();
    for event in events {
        match Columns::deserialize(&event) {
            Ok(columns) if columns.count >= 1 && Ulid::from_string(&columns.id).is_ok() => {
                let mut params = serde_json::to_value(&columns)?;
                params["at"] = columns.at.as_millisecond().into();
                params["event"] = event;
                db.run(sql, &params)?;
            }
            _ => rejected.extend(event["id"].as_str().map(String::from)),
        }
    }
    Ok(rejected)
}

#[derive(Deserialize, Serialize)]
pub struct Filter {
    since: Option<Timestamp>,
    until: Option<Timestamp>,
    principal: Option<String>,
    user_id: Option<i64>,
    tool: Option<String>,
    result: Option<String>,
    request_id: Option<String>,
    kind: Option<String>,
    cursor: Option<String>,
    limit: Option<i64>,
}

pub async fn list(
    _: Service,
    State(sandbox): State<Sandbox>,
    filter: Result<Query<Filter>, QueryRejection>,
) -> Answer<Json<Value>> {
    let Query(filter) = filter.map_err(|error| Refusal::invalid("query", error))?;
    let paging = Paging::new(filter.cursor.as_deref(), filter.limit, MAX_ROWS)?;
    let mut params = serde_json::to_value(&filter)?;
    params["since"] = filter.since.unwrap_or(Timestamp::MIN).as_millisecond().into();
    // An end time without a fraction includes all of that second.
    let until = filter.until.unwrap_or(Timestamp::MAX);
    params["until"] = (until.as_millisecond() + if until.subsec_nanosecond() == 0 { 999 } else { 0 }).into();
    let sql = r#"SELECT event AS "event:json", at AS _1, id AS _2 FROM audit_events
                 WHERE at BETWEEN :since AND :until
                   AND (:principal IS NULL OR principal = :principal)
                   AND (:user_id IS NULL OR target_user_id = :user_id)
                   AND (:tool IS NULL OR tool = :tool)
                   AND (:result IS NULL OR result = :result)
                   AND (:request_id IS NULL OR request_id = :request_id)
                   AND (:kind IS NULL OR kind = :kind)"#;
    let find = move |db: Db| paging.page(db, sql, Order::Descending(2), &params);
    let page = sandbox.blocking(|shared| shared.database.read(find)).await?;
    let events: Value = page.rows.into_iter().map(|mut row| row["event"].take()).collect();
    Ok(Json(json!({"data": {"events": events}, "next_cursor": page.next_cursor})))
}
