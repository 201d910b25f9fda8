//! Confirmation tokens, and the approvals behind them.
//!
//! The model holds the token; only the person, signed in, can approve. The store has neither the token nor anything
//! that yields it without the server's secret.

use std::collections::BTreeMap;
use std::time::Duration;

use base64::Engine;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::operation;
use crate::admission::Stop;
use crate::app::App;
use crate::audit::{Event, Kind, OK};
use crate::contract::{ErrorCode, ObjectState, Preview, Tool, ToolError, ToolId};
use crate::crypto::{BASE64, hash, random_token};
use crate::identity::{Caller, GrantId, OperationId, Principal};
use crate::settings::Confirmation;
use crate::store::{self, Check, Stored, Transaction, Write};

const WAITS: Duration = Duration::from_secs(24 * 3_600);
const LASTS_ONCE_APPROVED: Duration = Duration::from_secs(15 * 60);
/// Long enough that a retry with the token alone still finds its operation.
const KEPT: Duration = WAITS.saturating_add(LASTS_ONCE_APPROVED).saturating_add(operation::REMEMBERED);
/// Each holds a whole preview, so one person cannot fill the store with them.
const MAX_OPEN: u32 = 500;
const TOKEN_BYTES: usize = 18;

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
    pub expires: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Approved,
    Declined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Pending,
    Approved,
    Declined,
    Expired,
    Used,
}

/// An approval under its id, which is its page's address and the hash of its token.
pub struct Found {
    pub id: String,
    pub approval: Stored<Approval>,
}

pub struct Ticket {
    pub token: String,
    pub url: Option<String>,
}

impl Approval {
    pub(super) fn new(write: &super::Write<'_>, mut preview: Preview) -> Self {
        let (app, caller) = (write.mappy.app, write.mappy.caller);
        let (decision, lasts) = match app.settings.confirmation {
            Confirmation::Human => (None, WAITS),
            Confirmation::Token => (Some(Decision::Approved), LASTS_ONCE_APPROVED),
        };
        Self {
            principal: caller.principal,
            client_id: caller.client_id.clone(),
            grant: caller.grant,
            tool: write.tool.name.to_owned(),
            arguments: write.arguments.clone(),
            objects: std::mem::take(&mut preview.objects),
            preview,
            fingerprint: write.fingerprint(),
            operation: OperationId::generate(),
            decision,
            expires: app.clock.now() + lasts,
        }
    }

    /// Never `Used`: that takes a look at the store, which `Found::standing` does.
    pub(super) fn standing(&self, now: Timestamp) -> Standing {
        match self.decision {
            Some(Decision::Declined) => Standing::Declined,
            _ if now >= self.expires => Standing::Expired,
            Some(Decision::Approved) => Standing::Approved,
            None => Standing::Pending,
        }
    }

    pub fn tool(&self) -> Option<&'static Tool> {
        ToolId::from_name(&self.tool).map(ToolId::tool)
    }

    fn open_set(&self) -> String {
        format!("approvals:{}", self.principal)
    }
}

impl Found {
    pub async fn standing(&self, app: &App) -> store::Result<Standing> {
        let is_used = app.store.get_one(&operation::key(self.approval.value.operation)).await?.is_some();
        Ok(if is_used { Standing::Used } else { self.approval.value.standing(app.clock.now()) })
    }

    /// Records the person's decision. It does nothing unless the approval is pending, or approved and being declined
    /// before its use.
    pub async fn decide(&self, app: &App, decision: Decision) -> store::Result<()> {
        let (approval, now) = (&self.approval.value, app.clock.now());
        if !matches!(
            (approval.standing(now), decision),
            (Standing::Pending, _) | (Standing::Approved, Decision::Declined)
        ) {
            return Ok(());
        }
        let result = if decision == Decision::Approved { OK } else { ErrorCode::ApprovalDeclined.name() };
        let event = Event {
            principal: Some(approval.principal),
            target_user_id: Some(approval.preview.account.id),
            client_id: Some(approval.client_id.clone()),
            grant_id: Some(approval.grant),
            tool: approval.tool().map(|tool| tool.name),
            ..app.audit.event(Kind::Approval, result).details(json!({"operation_id": approval.operation}))
        };
        let decided = Approval { decision: Some(decision), expires: now + LASTS_ONCE_APPROVED, ..approval.clone() };
        let transaction = self.unchanged().check("unused", operation::key(approval.operation), Check::Absent);
        app.store
            .commit(self.close(transaction.put(key(&self.id), &decided, KEPT)).audit(&event).durable())
            .await
            .map(drop)
    }

    /// An approval whose call joined another operation has been spent on that one.
    pub(super) fn bind(&self, operation: OperationId) -> Transaction {
        let transaction = self.close(self.unchanged());
        if self.approval.value.operation == operation {
            return transaction;
        }
        transaction.put(key(&self.id), &Approval { operation, ..self.approval.value.clone() }, KEPT)
    }

    pub(super) fn withdraw(&self) -> Transaction {
        Transaction::new().delete(key(&self.id))
    }

    fn unchanged(&self) -> Transaction {
        Transaction::new().check("approval", key(&self.id), Check::Holds(self.approval.raw.clone()))
    }

    fn close(&self, transaction: Transaction) -> Transaction {
        transaction.write(self.approval.value.open_set(), Write::RemoveFromSet { owner: self.id.clone() })
    }
}

fn key(id: &str) -> String {
    format!("approval:{id}")
}

fn id_of(token: &str) -> String {
    hash(&[token.as_bytes()])[..24].to_owned()
}

pub fn url(app: &App, id: &str) -> String {
    app.site.url(&format!("/approve/{id}"))
}

pub(super) fn invalid(cause: &str) -> ToolError {
    ErrorCode::InvalidConfirmToken.with("cause", cause)
}

/// Someone else's approval is as good as none.
pub async fn find(app: &App, id: &str, principal: Principal) -> store::Result<Option<Found>> {
    let approval = app.store.load::<Approval>(&key(id)).await?.filter(|approval| approval.value.principal == principal);
    Ok(approval.map(|approval| Found { id: id.to_owned(), approval }))
}

/// The approval that a call's token stands for.
pub async fn redeem(app: &App, token: &str, caller: &Caller, tool: &Tool) -> Result<Found, Stop> {
    let found = find(app, &id_of(token), caller.principal).await?;
    let fits =
        |found: &Found| found.approval.value.client_id == caller.client_id && found.approval.value.tool == tool.name;
    Ok(found.filter(fits).ok_or_else(|| invalid("unknown"))?)
}

/// Stores the approval, unless an equal one is still open: a person should not be asked twice for one change.
pub(super) async fn request(app: &App, approval: Approval) -> Result<Ticket, Stop> {
    let objects: BTreeMap<_, _> = approval.objects.iter().map(|object| (&object.key, &object.state)).collect();
    let effect = json!([approval.fingerprint, approval.client_id, objects]);
    let shared = format!("preview:{}", hash(&[effect.to_string().as_bytes()]));
    let ticket = |seed: &str| {
        let token = BASE64.encode(&app.keys.sign("confirm-token", &[seed.as_bytes()]).as_ref()[..TOKEN_BYTES]);
        let id = id_of(&token);
        (Ticket { token, url: (app.settings.confirmation == Confirmation::Human).then(|| url(app, &id)) }, id)
    };
    loop {
        let earlier = app.store.load::<String>(&shared).await?;
        if let Some((ticket, id)) = earlier.as_ref().map(|seed| ticket(&seed.value))
            && let Some(found) = find(app, &id, approval.principal).await?
            && matches!(found.standing(app).await?, Standing::Pending | Standing::Approved)
        {
            return Ok(ticket);
        }
        let seed = random_token();
        let (ticket, id) = ticket(&seed);
        let ttl = app.clock.now().duration_until(approval.expires).unsigned_abs();
        let transaction = Transaction::new()
            .check("shared", &shared, Check::unchanged(earlier.as_ref()))
            .check(
                "open_approvals",
                approval.open_set(),
                Check::SetHasRoom { members: vec![id.clone()], most: MAX_OPEN },
            )
            .write(approval.open_set(), Write::AddToSet { members: vec![id.clone()], owner: id.clone(), ttl })
            .put(&shared, &seed, WAITS + LASTS_ONCE_APPROVED)
            .put(key(&id), &approval, KEPT);
        match app.store.apply(transaction).await? {
            Ok(()) => return Ok(ticket),
            Err(refusal) if refusal.check == "shared" => {}
            Err(refusal) => {
                return Err(ErrorCode::RateLimited
                    .with("limit", refusal.check)
                    .retry_after(LASTS_ONCE_APPROVED)
                    .into());
            }
        }
    }
}
