//! Batches: steps that are queued in the request's transaction, and sent to Google one at a time by the worker.

use anyhow::Context;
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::json;
use ulid::Ulid;

use super::{Action, Plan, Step, google};
use crate::contract::ErrorCode;
pub use crate::contract::post_create::Output as Batch;
use crate::sandbox::call::Call;
use crate::sandbox::db::{Database, Db};
use crate::sandbox::refusal::Answer;
use crate::sandbox::tenancy::{Locations, Principal};

pub const CANCELLED: &str = "CANCELLED";
/// SQL for a batch's status, as an aggregate over its items.
pub const STATUS: &str = "CASE
    WHEN min(state = 'queued') THEN 'queued'
    WHEN count(finished_at) < count(*) THEN 'processing'
    WHEN min(state = 'done') THEN 'done'
    WHEN min(state = 'failed') THEN 'failed'
    ELSE 'partial' END";
const ITEMS_PER_SECOND: usize = 100;

pub fn start(call: &Call, plan: &Plan) -> Answer<Batch> {
    let (db, batch_id) = (call.db, Ulid::generate().to_string());
    for (step, state) in &plan.steps {
        let mut action = step.action.clone();
        if let Action::CreatePost { post_id, .. } = &mut action {
            *post_id =
                db.value("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'posts' RETURNING seq", &json!({}))?;
        }
        let sql = "INSERT INTO batch_items (batch_id, location_id, action, approved_state, state)
                   VALUES (:batch_id, :location, :action, :approved_state, 'queued') RETURNING id";
        let approved_state = plan.approved.then_some(state);
        let item = json!({"batch_id": batch_id, "location": step.location_id, "action": action, "approved_state": approved_state});
        let item: i64 = db.value(sql, &item)?;

        // A post that is still queued must never appear, so it is cancelled at once.
        if let Action::DeletePost { post_id } = action {
            let sql = "SELECT id FROM batch_items WHERE post_id = :post AND kind = 'create_post' AND state = 'queued'";
            if let Some(unsent) = db.column(sql, &json!({"post": post_id}))?.pop() {
                finish(db, unsent, Err(CANCELLED), call.now())?;
                finish(db, item, Ok(None), call.now())?;
            }
        }
    }
    let sql = format!(
        r#"SELECT :id AS batch_id, {STATUS} AS status, :now AS "queued_at:time", count(*) AS target_count,
             (count(*) - 1) / {ITEMS_PER_SECOND} + 1 AS estimated_completion_seconds
           FROM batch_items WHERE batch_id = :id"#
    );
    db.one(&sql, &json!({"id": batch_id, "now": call.now().as_second()}))
}

#[derive(Deserialize)]
struct Item {
    id: i64,
    batch_id: String,
    approved_state: Option<String>,
    marked: bool,
    #[serde(flatten)]
    step: Step,
}

/// Who queued a batch, and for which account.
#[derive(Deserialize)]
struct Author {
    principal: String,
    user_id: i64,
}

/// Takes the oldest unfinished item through Google. Returns whether there was one.
///
/// The mark, Google's own record and the result are committed one after another, as they would be across a network.
/// A process that dies between them leaves the mark, and whoever finds it asks Google before sending again.
pub fn advance_one(database: &Database, now: Timestamp) -> Answer<bool> {
    let mut writer = database.writer();
    let next = r#"SELECT id, batch_id, approved_state, location_id, action AS "action:json", state = 'sending' AS "marked:bool"
                  FROM batch_items WHERE state IN ('queued', 'sending') ORDER BY id LIMIT 1"#;
    let Some(item) = writer.commit(|db| db.first::<Item>(next, &json!({})))? else { return Ok(false) };

    let already_sent = item.marked && writer.commit(|db| google::has_received(db, item.id))?;
    let outcome = if already_sent {
        Ok(())
    } else if let Some(code) = writer.commit(|db| mark(db, &item, now))? {
        Err(code.name())
    } else {
        let accepted = writer.commit(|db| google::send(db, &item.step, Some(item.id), now))?;
        accepted.then_some(()).ok_or(google::PERMISSION_DENIED)
    };

    writer.commit(|db| match outcome {
        Ok(()) => finish(db, item.id, Ok(item.step.apply(db, Some(&item.batch_id), now)?), now),
        Err(code) => finish(db, item.id, Err(code), now),
    })?;
    Ok(true)
}

/// Marks the item as going to Google, or returns why it must not go.
fn mark(db: Db, item: &Item, now: Timestamp) -> Answer<Option<ErrorCode>> {
    let sql = "SELECT principal, user_id FROM operations WHERE batch_id = :id";
    let Author { principal, user_id } = db.one(sql, &json!({"id": item.batch_id}))?;
    if !Principal::parse(&principal).context("a stored principal")?.reach(db)?.contains(&user_id) {
        return Ok(Some(ErrorCode::ForbiddenUser));
    }
    if !Locations::of(db, &[user_id])?.has(item.step.location_id) {
        return Ok(Some(ErrorCode::ForbiddenLocation));
    }
    if let Some(code) = item.step.obstacle(db)? {
        return Ok(Some(code));
    }
    if let Some(approved) = &item.approved_state
        && *approved != item.step.effect(db)?.state
    {
        return Ok(Some(ErrorCode::PreviewStale));
    }
    let sql = "UPDATE batch_items SET state = 'sending', started_at = :now WHERE id = :id";
    db.run(sql, &json!({"id": item.id, "now": now.as_second()})).map(|_| None)
}

/// The outcome is the id of what was created, if anything, or an error code.
fn finish(db: Db, item: i64, outcome: Result<Option<i64>, &str>, now: Timestamp) -> Answer<()> {
    let sql = "UPDATE batch_items
               SET state = iif(:error IS NULL, 'done', 'failed'), error_code = :error, created_id = :created,
                   started_at = coalesce(started_at, :now), finished_at = :now
               WHERE id = :id";
    let params = json!({"id": item, "error": outcome.err(), "created": outcome.ok().flatten(), "now": now.as_second()});
    db.run(sql, &params).map(drop)
}
