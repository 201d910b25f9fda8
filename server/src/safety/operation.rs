//! What the store remembers of writes, and what that means for the next call.

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::contract::ObjectState;
use crate::identity::{OperationId, RequestId};
use crate::store::{self, Check, Store, Stored, Transaction};

pub const REMEMBERED: Duration = Duration::from_secs(24 * 3_600);
/// How long equal arguments replay a finished creation even without a key.
pub const ECHO: Duration = Duration::from_secs(120);
/// How long a caller is told to wait for something that is under way.
pub const POLL: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Operation {
    pub fingerprint: String,
    pub attempt: RequestId,
    /// Once this has passed without a result, the outcome is unknown.
    pub lease_until: Timestamp,
    /// It has taken more than one attempt, so its caller has been unsure of it.
    pub retried: bool,
    pub expected: Option<Vec<ObjectState>>,
    /// The result's `data`, as JSON.
    pub result: Option<String>,
}

pub fn key(id: OperationId) -> String {
    format!("operation:{id}")
}

/// The three ways in which a call can name an earlier operation.
pub struct Keys {
    pub fingerprint: String,
    pub by_arguments: String,
    pub by_key: Option<String>,
    pub by_approval: Option<OperationId>,
}

impl Keys {
    pub fn new(fingerprint: String, key_hash: Option<String>, by_approval: Option<OperationId>) -> Self {
        let by_key = key_hash.map(|hash| format!("idempotency:{hash}"));
        Self { by_arguments: format!("arguments:{fingerprint}"), fingerprint, by_key, by_approval }
    }
}

/// What those keys led to. The default is that nothing is known.
#[derive(Default)]
pub struct History {
    by_key: Option<Stored<OperationId>>,
    by_arguments: Option<Stored<OperationId>>,
    operations: Vec<(OperationId, Stored<Operation>)>,
}

pub enum Verdict<'a> {
    New,
    /// The key was used with other arguments.
    Conflict,
    Running(OperationId),
    Unknown(OperationId, &'a Operation),
    Done(OperationId, &'a str),
}

impl History {
    pub async fn load(store: &dyn Store, keys: &Keys) -> store::Result<Self> {
        let pointers: Vec<&str> = std::iter::once(&keys.by_arguments).chain(&keys.by_key).map(String::as_str).collect();
        let mut pointers = store.get(&pointers).await?.into_iter();
        let mut next = || pointers.next().flatten().map(Stored::<OperationId>::parse).transpose();
        let (by_arguments, by_key) = (next()?, next()?);
        let ids: Vec<OperationId> =
            by_key.iter().chain(&by_arguments).map(|id| id.value).chain(keys.by_approval).collect();
        let mut operations = Vec::new();
        if !ids.is_empty() {
            let names: Vec<String> = ids.iter().copied().map(key).collect();
            let records = store.get(&names.iter().map(String::as_str).collect::<Vec<_>>()).await?;
            for (id, record) in ids.into_iter().zip(records) {
                operations.extend(record.map(Stored::parse).transpose()?.map(|operation| (id, operation)));
            }
        }
        Ok(Self { by_key, by_arguments, operations })
    }

    pub fn verdict(&self, keys: &Keys, now: Timestamp) -> Verdict<'_> {
        let find = |id: Option<OperationId>| Some((id?, &self.operation(id?)?.value));
        let pointed = |pointer: &Option<Stored<OperationId>>| find(pointer.as_ref().map(|id| id.value));
        // A new key or a new approval asks for the same thing again on purpose, unless the last time was in doubt.
        let is_deliberate = keys.by_key.is_some() || keys.by_approval.is_some();
        let is_echo =
            |(_, operation): &(_, &Operation)| operation.result.is_none() || operation.retried || !is_deliberate;
        let earlier = pointed(&self.by_key)
            .or_else(|| find(keys.by_approval))
            .or_else(|| pointed(&self.by_arguments).filter(is_echo));
        match earlier {
            None => Verdict::New,
            Some((_, operation)) if operation.fingerprint != keys.fingerprint => Verdict::Conflict,
            Some((id, Operation { result: Some(result), .. })) => Verdict::Done(id, result),
            Some((id, operation)) if now < operation.lease_until => Verdict::Running(id),
            Some((id, operation)) => Verdict::Unknown(id, operation),
        }
    }

    /// Checks that the call's key has not moved, and points it at the operation.
    pub fn bind_key(&self, keys: &Keys, id: OperationId) -> Transaction {
        let Some(key) = &keys.by_key else { return Transaction::new() };
        let transaction = Transaction::new().check("claim", key, Check::unchanged(self.by_key.as_ref()));
        // A replay does not make a key last longer.
        if self.by_key.as_ref().is_some_and(|bound| bound.value == id) {
            transaction
        } else {
            transaction.put(key, &id, REMEMBERED)
        }
    }

    /// Checks that neither the arguments nor the operation have been claimed since this was read.
    pub fn still_holds(&self, keys: &Keys, id: OperationId) -> Transaction {
        Transaction::new().check("claim", &keys.by_arguments, Check::unchanged(self.by_arguments.as_ref())).check(
            "claim",
            key(id),
            Check::unchanged(self.operation(id)),
        )
    }

    fn operation(&self, id: OperationId) -> Option<&Stored<Operation>> {
        self.operations.iter().find(|(known, _)| *known == id).map(|(_, operation)| operation)
    }
}

/// Text that is equal for arguments that mean the same. The target user is hashed beside it, however it was named.
pub fn canonical(arguments: &Value) -> String {
    let mut arguments = arguments.clone();
    if let Value::Object(fields) = &mut arguments {
        fields.shift_remove("user_id");
        // Ids name the same things in any order; other lists, such as phone numbers, do not.
        for ids in fields.values_mut().filter_map(Value::as_array_mut).filter(|items| items.iter().all(Value::is_i64)) {
            ids.sort_by_key(Value::as_i64);
        }
    }
    // Stored fingerprints must outlive a catalog that reorders its fields.
    arguments.sort_all_objects();
    arguments.to_string()
}
