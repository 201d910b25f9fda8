//! The table `items`: a row for each step of a write that was carried out, at once or in a batch.

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::json;

use super::change::FieldChange;
use super::plan::Planned;
use super::reason::Reason;
use super::step::{Action, Step};
use crate::sandbox::call::Call;
use crate::sandbox::db::Db;
use crate::sandbox::refusal::Answer;

pub const COLUMNS: &str = r#"i.id, i.batch_id, i.user_id, i.location_id, action, object_id, intent AS "intent:json",
    changes AS "changes:json", approved_state, state, error_code, in_doubt AS "is_in_doubt:bool""#;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Queued,
    Sending,
    Done,
    Failed,
}

#[derive(Deserialize)]
pub struct Item {
    pub id: i64,
    pub batch_id: Option<String>,
    #[serde(flatten)]
    pub step: Step,
    /// As planned, and once it has had its turn, as sent.
    pub changes: Vec<FieldChange>,
    /// Set if a preview was approved.
    pub approved_state: Option<String>,
    pub state: State,
    pub error_code: Option<Reason>,
    /// Google may have it already, from an earlier attempt.
    pub is_in_doubt: bool,
}

/// Returns the item's id, and its step with the id of what it will create.
pub fn insert(call: &Call, batch_id: Option<&str>, planned: &Planned) -> Answer<(i64, Step)> {
    let Planned { key, step, effect, retry_of } = planned;
    let mut step = step.clone();
    if step.object_id.is_none() && step.action != Action::UpdateListing {
        let table = if step.action == Action::CreatePost { "posts" } else { "media" };
        let sql = "UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = :table RETURNING seq";
        step.object_id = call.db.value(sql, &json!({"table": table}))?;
    }
    let sql =
        "INSERT INTO items (operation_id, batch_id, key, user_id, location_id, action, object_id, intent, changes,
                                  approved_state, retry_of, in_doubt)
               VALUES (:operation, :batch_id, :key, :user, :location, :action, :object, :intent, :changes,
                       :approved_state, :retry_of, coalesce((SELECT in_doubt FROM items WHERE id = :retry_of), 0))
               RETURNING id";
    let row = json!({
        "operation": call.operation_id, "batch_id": batch_id, "key": key, "user": step.target.user_id,
        "location": step.target.location_id, "action": step.action, "object": step.object_id,
        "intent": serde_json::to_string(&step.intent)?, "changes": serde_json::to_string(&effect.changes)?,
        "approved_state": call.approved.map(|_| &effect.state), "retry_of": retry_of,
    });
    Ok((call.db.value(sql, &row)?, step))
}

/// An approved item that can no longer be planned, because its object or its location has gone. It has no step, so no
/// retry finds it.
pub fn insert_unplanned(call: &Call, batch_id: &str, key: &str, location_id: i64) -> Answer<i64> {
    let sql = "INSERT INTO items (operation_id, batch_id, key, user_id, location_id)
               VALUES (:operation, :batch_id, :key, :user, :location) RETURNING id";
    let user = call.account.as_ref().map(|account| account.id);
    let row = json!({"operation": call.operation_id, "batch_id": batch_id, "key": key, "user": user, "location": location_id});
    call.db.value(sql, &row)
}

pub fn set_changes(db: Db, item: i64, changes: &[FieldChange]) -> Answer<()> {
    db.run("UPDATE items SET changes = :changes WHERE id = :item", &json!({"item": item, "changes": changes})).map(drop)
}

/// An item that has its new values already is a success.
pub fn finish(db: Db, item: i64, reason: Option<Reason>, now: Timestamp) -> Answer<()> {
    let sql = "UPDATE items
               SET state = iif(:error IS NULL, 'done', 'failed'), error_code = :error,
                   started_at = coalesce(started_at, :now), finished_at = :now
               WHERE id = :item";
    let error = reason.filter(|reason| *reason != Reason::Unchanged);
    db.run(sql, &json!({"item": item, "error": error, "now": now.as_second()})).map(drop)
}
