//! Approvals: what a person was shown, what they decided, and whether that still holds.

mod token;

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(super) use token::request;
pub use token::{InvalidToken, redeem, url};

use super::call::WriteCall;
use super::operation::{self, Operation, State};
use crate::app::App;
use crate::audit::{Event, EventKind, OK};
use crate::contract::{Confirm, ErrorCode, ObjectState, Preview, Tool, ToolId};
use crate::identity::{GrantId, OperationId, Principal};
use crate::schema::is_among;
use crate::settings::Confirmation;
use crate::store::{self, Check, Mutation, Stored, Transaction};

const PENDING_LIFETIME: Duration = Duration::from_secs(24 * 3_600);
const APPROVED_LIFETIME: Duration = Duration::from_secs(15 * 60);
/// Long enough that a retry with the token alone still finds its operation.
const RETENTION: Duration = PENDING_LIFETIME.saturating_add(APPROVED_LIFETIME).saturating_add(operation::RETENTION);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Approval {
    pub principal: Principal,
    pub client_id: String,
    pub grant: GrantId,
    pub tool: String,
    pub arguments: Value,
    pub preview: Preview,
    pub objects: Vec<ObjectState>,
    pub fingerprint: String,
    /// Chosen now, so that however often it is tried, one approval is one operation.
    pub operation: OperationId,
    decision: Option<Decision>,
    /// The person's latest refusal of an equal request at the time of the decision. A later one withdraws this.
    latest_refusal: Option<String>,
    pub expires: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Approved,
    Declined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Pending,
    /// In force: its token can start the write.
    Approved,
    Declined,
    /// It has timed out, or the grant that asked for it has ended.
    Expired,
    /// Mappy has not said whether it ran. If it did not, the token can try again while the approval is in force.
    Sent {
        is_in_force: bool,
    },
    Done,
}

impl Status {
    /// Whether its token might still start the write.
    pub fn is_in_force(self) -> bool {
        matches!(self, Self::Approved | Self::Sent { is_in_force: true })
    }
}

/// An approval under its id, which is its page's address and the hash of its token.
pub struct Found {
    pub id: String,
    pub approval: Stored<Approval>,
    pub status: Status,
    latest_refusal: Option<Stored<String>>,
}

/// Whether these arguments need approval however few targets they have.
pub fn is_always_needed(confirm: &Confirm, arguments: &Value) -> bool {
    confirm.always_when.iter().any(|trigger| is_among(arguments, trigger.field, trigger.among))
}

impl Approval {
    pub(super) fn new(call: &WriteCall<'_>, mut preview: Preview) -> Self {
        let (app, caller) = (call.mappy.app, call.mappy.caller);
        let (decision, lifetime) = match app.settings.confirmation {
            Confirmation::Human => (None, PENDING_LIFETIME),
            Confirmation::Token => (Some(Decision::Approved), APPROVED_LIFETIME),
        };
        Self {
            principal: caller.principal,
            client_id: caller.client_id.clone(),
            grant: caller.grant,
            tool: call.tool.name.to_owned(),
            arguments: call.arguments.clone(),
            objects: std::mem::take(&mut preview.objects),
            preview,
            fingerprint: call.fingerprint(),
            operation: OperationId::generate(),
            decision,
            latest_refusal: None,
            expires: app.clock.now() + lifetime,
        }
    }

    pub fn tool(&self) -> Option<&'static Tool> {
        ToolId::from_name(&self.tool).map(ToolId::tool)
    }

    fn open_set(&self) -> String {
        format!("approvals:{}", self.principal)
    }

    fn refusal_key(&self) -> String {
        format!("declined:{}", self.fingerprint)
    }
}

fn key(id: &str) -> String {
    format!("approval:{id}")
}

/// Another person's approval is treated as not found.
pub async fn find(app: &App, id: &str, principal: Principal) -> store::Result<Option<Found>> {
    let approval = app.store.load::<Approval>(&key(id)).await?;
    let Some(approval) = approval.filter(|approval| approval.value.principal == principal) else { return Ok(None) };
    let record = &approval.value;
    let keys = [operation::key(record.operation), record.refusal_key(), record.grant.key()];
    let mut values = app.store.get(&keys.each_ref().map(String::as_str)).await?.into_iter();
    let operation = values.next().flatten().map(Stored::<Operation>::parse).transpose()?;
    let latest_refusal = values.next().flatten().map(Stored::<String>::parse).transpose()?;
    let (is_connected, now) = (values.next().flatten().is_some(), app.clock.now());

    let is_withdrawn = latest_refusal.as_ref().is_some_and(|id| Some(&id.value) != record.latest_refusal.as_ref());
    let unused = match record.decision {
        Some(Decision::Declined) => Status::Declined,
        _ if now >= record.expires || !is_connected => Status::Expired,
        Some(Decision::Approved) if is_withdrawn => Status::Declined,
        Some(Decision::Approved) => Status::Approved,
        None => Status::Pending,
    };
    let status = match operation.map(|operation| operation.value.state(now)) {
        None | Some(State::NotRun) => unused,
        Some(State::Running { .. } | State::InDoubt) => Status::Sent { is_in_force: unused == Status::Approved },
        Some(State::Done(_)) => Status::Done,
    };
    Ok(Some(Found { id: id.to_owned(), approval, status, latest_refusal }))
}

impl Found {
    /// Records the person's decision. They can approve what is pending, and decline whatever might still run.
    pub async fn decide(mut self, app: &App, decision: Decision) -> store::Result<()> {
        while self.status == Status::Pending || (decision == Decision::Declined && self.status.is_in_force()) {
            if app.store.commit(self.decided(app, decision)).await? {
                break;
            }
            let Some(newer) = find(app, &self.id, self.approval.value.principal).await? else { break };
            self = newer;
        }
        Ok(())
    }

    fn decided(&self, app: &App, decision: Decision) -> Transaction {
        let approval = &self.approval.value;
        let result = if decision == Decision::Approved { OK } else { ErrorCode::ApprovalDeclined.name() };
        let details = json!({"operation_id": approval.operation, "approval_id": self.id});
        let event = Event {
            principal: Some(approval.principal),
            target_user_id: Some(approval.preview.account.id),
            client_id: Some(approval.client_id.clone()),
            grant_id: Some(approval.grant),
            tool: approval.tool().map(|tool| tool.name),
            ..app.audit.event(EventKind::Approval, result).details(details)
        };
        let decided = Approval {
            decision: Some(decision),
            latest_refusal: self.latest_refusal.as_ref().map(|id| id.value.clone()),
            expires: app.clock.now() + APPROVED_LIFETIME,
            ..approval.clone()
        };
        let transaction = self.closed().put(key(&self.id), &decided, RETENTION).audit(&event).durable();
        match decision {
            Decision::Approved => transaction,
            Decision::Declined => transaction.put(approval.refusal_key(), &self.id, APPROVED_LIFETIME),
        }
    }

    /// Ties the approval to an operation, unless the person has withdrawn it since it was read.
    pub(super) fn bind(&self, operation: OperationId) -> Transaction {
        let approval = &self.approval.value;
        let mut transaction = self.closed();
        if self.status == Status::Approved {
            transaction = transaction.check("approval", approval.grant.key(), Check::Present);
        }
        if approval.operation == operation {
            return transaction;
        }
        transaction.put(key(&self.id), &Approval { operation, ..approval.clone() }, RETENTION)
    }

    pub(super) fn discard(&self) -> Transaction {
        Transaction::new().delete(key(&self.id))
    }

    /// Removes it from the person's open approvals, if it has not changed since it was read.
    fn closed(&self) -> Transaction {
        let approval = &self.approval.value;
        Transaction::new()
            .check("approval", key(&self.id), Check::Holds(self.approval.raw.clone()))
            .check("approval", approval.refusal_key(), Check::unchanged(self.latest_refusal.as_ref()))
            .write(approval.open_set(), Mutation::RemoveFromSet { owner: self.id.clone() })
    }
}
