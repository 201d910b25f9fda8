//! One attempt at an operation: claim it, send it, and settle or release it.

use std::time::Duration;

use jiff::Timestamp;
use serde_json::json;
use tokio::time::Instant;

use super::approval::Approval;
use super::operation::{self, ECHO, History, Keys, Operation, POLL, REMEMBERED};
use super::{Concluded, Write};
use crate::admission::{Admission, Allowance, Gate, Stop};
use crate::audit::Event;
use crate::contract::{ErrorCode, ObjectState, Stage};
use crate::handlers::Mappy;
use crate::identity::OperationId;
use crate::store::{self, Check, Transaction};

/// The name of the check that fails when a write needs confirmation.
pub const COUNTER: &str = "counter";
/// Unconfirmed targets add up over this long, so that splitting a write does not avoid confirmation.
const COUNTER_WINDOW: Duration = Duration::from_secs(600);
/// Time beyond the deadline in which to settle.
const LEASE_MARGIN: Duration = Duration::from_secs(5);

/// A write's targets, and how many its counter may hold without confirmation.
pub struct Counted {
    pub key: String,
    pub targets: Vec<String>,
    pub most: u32,
}

impl Counted {
    pub fn check(&self, transaction: Transaction) -> Transaction {
        transaction.check(COUNTER, &self.key, Check::SetHasRoom { members: self.targets.clone(), most: self.most })
    }
}

pub struct Claim {
    id: OperationId,
    expected: Option<Vec<ObjectState>>,
    counted: Option<Counted>,
    /// An earlier attempt may have run.
    joins: bool,
}

impl Claim {
    pub fn unconfirmed(counted: Option<Counted>, expected: Option<Vec<ObjectState>>) -> Self {
        Self { id: OperationId::generate(), expected, counted, joins: false }
    }

    pub fn approved(approval: &Approval) -> Self {
        Self { id: approval.operation, expected: Some(approval.objects.clone()), counted: None, joins: false }
    }

    pub fn join(id: OperationId, earlier: &Operation) -> Self {
        Self { id, expected: earlier.expected.clone(), counted: None, joins: true }
    }
}

impl Write<'_> {
    /// The inner error names the check that kept the claim from being made.
    pub(super) async fn attempt(
        &self,
        gate: &mut Gate<'_>,
        claim: Claim,
        history: &History,
        keys: &Keys,
        intent: &Event,
    ) -> Result<Result<Concluded, Admission>, Stop> {
        let app = self.mappy.app;
        let deadline = Instant::now() + app.write_timeout();
        let operation = Operation {
            fingerprint: keys.fingerprint.clone(),
            attempt: self.mappy.trace.request_id,
            lease_until: app.clock.now() + app.write_timeout() + LEASE_MARGIN,
            retried: claim.joins,
            expected: claim.expected.clone(),
            result: None,
        };
        let mut transaction = history
            .still_holds(keys, claim.id)
            .and(self.bind(history, keys, claim.id))
            .put(&keys.by_arguments, &claim.id, REMEMBERED)
            .put(operation::key(claim.id), &operation, REMEMBERED)
            .audit(&intent.clone().details(json!({"operation_id": claim.id, "confirmed": self.approval.is_some()})))
            .durable();
        if let Some(counted) = &claim.counted {
            let add = store::Write::AddToSet {
                members: counted.targets.clone(),
                owner: claim.id.to_string(),
                ttl: COUNTER_WINDOW,
            };
            transaction = counted.check(transaction).write(&counted.key, add);
        }
        let admission = gate.pass_with(Allowance::Write, transaction).await?;
        if admission != Admission::Applied {
            return Ok(Err(admission));
        }
        let mappy = Mappy { deadline, operation: Some((claim.id, claim.expected.as_deref())), ..self.mappy };
        let outcome = mappy.handle(self.tool, Stage::Run, self.request.clone()).await;
        Ok(Ok(self.conclude(outcome, &claim, operation, keys)))
    }

    /// Points the call's key and approval at the operation, so that repeating the call finds it.
    pub(super) fn bind(&self, history: &History, keys: &Keys, id: OperationId) -> Transaction {
        let approval = self.approval.as_ref().map(|found| found.bind(id));
        history.bind_key(keys, id).and(approval.unwrap_or_default())
    }

    fn conclude(
        &self,
        mut outcome: crate::contract::Outcome<()>,
        claim: &Claim,
        operation: Operation,
        keys: &Keys,
    ) -> Concluded {
        use ErrorCode::*;
        let key = operation::key(claim.id);
        // If the lease ran out and another attempt took over, the record is that attempt's to settle.
        let ours = Transaction::new().check("lease", &key, Check::Holds(json!(operation).to_string()));
        let settlement = match &mut outcome {
            Ok(reply) => {
                let settled = ours.put(
                    key,
                    &Operation { result: Some(reply.json.clone()), expected: None, ..operation },
                    REMEMBERED,
                );
                if self.tool.write.as_ref().is_some_and(|write| write.creates) {
                    settled.put(&keys.by_arguments, &claim.id, ECHO)
                } else {
                    settled.delete(&keys.by_arguments)
                }
            }
            // Laravel has no record of the operation, and no attempt can ever match its preview again.
            Err(error) if error.code == PreviewStale => {
                let spent = self.approval.as_ref().map(super::Found::withdraw);
                release(ours, claim, keys).and(spent.unwrap_or_default())
            }
            Err(error) if claim.joins || matches!(error.code, OutcomeUnknown | InProgress | InternalError) => {
                // These say nothing about the earlier attempt, so they must not read as "nothing was written".
                if matches!(
                    error.code,
                    BackendUnavailable
                        | BackendMisconfigured
                        | NotImplemented
                        | RateLimited
                        | ServerBusy
                        | InternalError
                ) {
                    let wait = error.retry_after_seconds().map_or(POLL, Duration::from_secs);
                    *error = OutcomeUnknown.with("cause", error.name()).retry_after(wait);
                }
                ours.put(key, &Operation { lease_until: Timestamp::UNIX_EPOCH, ..operation }, REMEMBERED)
            }
            Err(_) => release(ours, claim, keys),
        };
        Concluded { outcome, settlement }
    }
}

fn release(ours: Transaction, claim: &Claim, keys: &Keys) -> Transaction {
    let released =
        keys.by_key.iter().chain([&keys.by_arguments, &operation::key(claim.id)]).fold(ours, Transaction::delete);
    match &claim.counted {
        Some(counted) => released.write(&counted.key, store::Write::RemoveFromSet { owner: claim.id.to_string() }),
        None => released,
    }
}
