//! Runs a write once per operation id, and only on the data that was previewed.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::{Value, json};
use ulid::Ulid;

use super::Plan;
use crate::contract::{ErrorCode, ObjectState};
use crate::sandbox::call::Call;
use crate::sandbox::refusal::{Answer, Refusal};
use crate::sandbox::registry::Commit;

/// What an execute request has beside its input.
#[derive(Default, Deserialize)]
pub struct Operation {
    operation_id: Option<String>,
    expected: Option<Vec<ObjectState>>,
}

impl Operation {
    /// `call` holds the only writing transaction, so a repeat that comes while this runs waits, and is replayed.
    pub fn run(&self, call: &Call, plan: impl Fn(&Call) -> Answer<Plan>, commit: Commit) -> Answer {
        let id = self.operation_id.as_deref().filter(|id| Ulid::from_string(id).is_ok());
        let id = id.ok_or_else(|| Refusal::invalid("operation_id", "The operation id must be a ULID."))?;
        let caller = &call.request.caller;
        let mut record = json!({
            "id": id, "principal": caller.principal.to_string(), "user": call.account()?.id,
            "tool": call.request.tool.name,
        });

        let sql = r#"SELECT data AS "data:json", principal = :principal AND user_id = :user AND tool = :tool AS "same:bool"
                     FROM operations WHERE id = :id"#;
        match call.db.first::<Value>(sql, &record)? {
            Some(earlier) if earlier["same"] == true => return Ok(json!({"data": earlier["data"], "replayed": true})),
            Some(_) => return Err(ErrorCode::IdempotencyConflict.into()),
            None => {}
        }

        let plan = match &self.expected {
            Some(expected) => as_approved(plan(call), expected)?,
            None => plan(call)?,
        };
        let data = commit(call, &plan)?;
        let sql = "INSERT INTO operations
                   VALUES (:id, :principal, :actor, :client, :user, :tool, :summary, :stores, :data ->> 'batch_id', :at, :data)";
        record["actor"] = caller.principal.describe(call.db)?["name"].take();
        record["client"] = caller.client_id.as_deref().unwrap_or_default().into();
        record["summary"] = plan.summary.into();
        record["stores"] = json!(plan.stores);
        record["at"] = call.now().as_second().into();
        record["data"] = data.clone();
        call.db.run(sql, &record)?;
        Ok(json!({"data": data}))
    }
}

fn as_approved(plan: Answer<Plan>, expected: &[ObjectState]) -> Answer<Plan> {
    let stale = |keys: BTreeSet<&String>| Refusal::new(ErrorCode::PreviewStale, json!({"objects": keys}));
    let expected: BTreeMap<_, _> = expected.iter().map(|object| (&object.key, &object.state)).collect();
    let mut plan = match plan {
        // It was there when it was previewed.
        Err(Refusal::Coded { code: ErrorCode::NotFound, .. }) => return Err(stale(expected.into_keys().collect())),
        plan => plan?,
    };
    let keys = expected.keys().copied().chain(plan.objects.keys());
    let changed: BTreeSet<_> = keys.filter(|key| expected.get(key).copied() != plan.objects.get(*key)).collect();
    if !changed.is_empty() {
        return Err(stale(changed));
    }
    plan.approved = true;
    Ok(plan)
}
