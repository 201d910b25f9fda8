//! Runs a write once per operation id, and only on the data that was previewed.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};
use ulid::Ulid;

use super::Plan;
use crate::contract::{ErrorCode, ObjectState};
use crate::sandbox::call::Call;
use crate::sandbox::db::{Database, Db};
use crate::sandbox::refusal::{Answer, Refusal};
use crate::sandbox::tenancy::Principal;

/// Carries out a plan and gives the write's answer.
pub type Commit = Box<dyn Fn(&Call, &Plan) -> Answer + Send + Sync>;

/// What an execute request has beside its input.
#[derive(Default, Deserialize)]
pub struct Operation {
    operation_id: Option<String>,
    expected: Option<Vec<ObjectState>>,
}

impl Operation {
    /// `call` holds the only writing transaction, so a repeat that comes while this runs waits, and is replayed.
    pub fn run(&self, call: &Call, plan: impl Fn(&Call) -> Answer<Plan>, commit: &Commit) -> Answer {
        let id = valid(self.operation_id.as_deref().unwrap_or_default())?;
        let caller = &call.request.caller;
        let mut record = json!({
            "id": id, "principal": caller.principal.to_string(), "user": call.account()?.id,
            "tool": call.request.tool.name,
        });
        if let Some(replay) = replay(call.db, &record)? {
            return Ok(replay);
        }

        let plan = match &self.expected {
            Some(expected) => as_approved(plan(call), expected)?,
            None => plan(call)?,
        };
        let data = commit(call, &plan)?;
        let sql = "INSERT INTO operations
                   VALUES (:id, :principal, :actor, :client, :user, :tool, :summary, :locations, :data ->> 'batch_id', :at, :data)";
        record["actor"] = caller.principal.describe(call.db)?["name"].take();
        record["client"] = caller.client_id.as_deref().unwrap_or_default().into();
        record["summary"] = plan.summary.into();
        record["locations"] = json!(plan.locations);
        record["at"] = call.now().as_second().into();
        record["data"] = data.clone();
        call.db.run(sql, &record)?;
        Ok(json!({"data": data}))
    }
}

/// Returns the stored answer of an operation. One that has not run is closed first, and is then `OPERATION_CLOSED`.
pub fn settle(database: &Database, id: &str, principal: Principal, now: Timestamp) -> Answer {
    let (id, at) = (valid(id)?, now.as_second());
    let record = json!({"id": id, "principal": principal.to_string(), "user": null, "tool": null, "at": at});
    let close = "INSERT OR IGNORE INTO operations VALUES (:id, :principal, '', '', 0, '', '', '[]', NULL, :at, 'null')";
    database.write(|db| db.run(close, &record))?;
    Ok(database.read(|db| replay(db, &record))?.ok_or(ErrorCode::OperationClosed)?)
}

fn valid(id: &str) -> Answer<&str> {
    let is_ulid = Ulid::from_string(id).is_ok_and(|ulid| ulid.to_string() == id);
    is_ulid.then_some(id).ok_or_else(|| Refusal::invalid("operation_id", "The operation id must be a ULID."))
}

/// The stored answer, if the id is known. A null user or tool in `record` matches any.
fn replay(db: Db, record: &Value) -> Answer<Option<Value>> {
    let sql = r#"SELECT data AS "data:json", principal = :principal AS "is_own:bool", tool = '' AS "is_closed:bool",
                   user_id = coalesce(:user, user_id) AND tool = coalesce(:tool, tool) AS "is_same:bool"
                 FROM operations WHERE id = :id"#;
    let Some(earlier) = db.first::<Value>(sql, record)? else { return Ok(None) };
    match ["is_own", "is_closed", "is_same"].map(|fact| earlier[fact] == true) {
        [true, true, _] => Err(ErrorCode::OperationClosed.into()),
        [true, false, true] => Ok(Some(json!({"data": earlier["data"], "replayed": true}))),
        _ => Err(ErrorCode::IdempotencyConflict.into()),
    }
}

fn as_approved(plan: Answer<Plan>, expected: &[ObjectState]) -> Answer<Plan> {
    let stale = |keys: BTreeSet<&String>| Refusal::new(ErrorCode::PreviewStale, json!({"objects": keys}));
    let expected: BTreeMap<_, _> = expected.iter().map(|object| (&object.key, &object.state)).collect();
    let mut plan = match plan {
        // The preview had neither error, so the data has changed.
        Err(Refusal::Coded { code: ErrorCode::NotFound | ErrorCode::ReplyExists, .. }) => {
            return Err(stale(expected.into_keys().collect()));
        }
        plan => plan?,
    };
    let keys = expected.keys().copied().chain(plan.objects.keys());
    // A step that has become a skip does nothing that the person did not see.
    let has_changed =
        |key: &&String| expected.get(key).copied() != plan.objects.get(*key) && !plan.skipped.contains(*key);
    let changed: BTreeSet<_> = keys.filter(has_changed).collect();
    if !changed.is_empty() {
        return Err(stale(changed));
    }
    plan.approved = true;
    Ok(plan)
}
