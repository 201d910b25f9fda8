//! Write safety, written once for every write: previews, confirmation and idempotency.
//!
//! A write is an *operation*. Its key, its approval and its place in the confirmation counter are claimed in one
//! transaction, and let go only if no attempt can have run. Laravel runs an operation's id once, so an attempt whose
//! outcome is unknown is settled by sending the same id again.

pub mod approval;
mod attempt;
mod operation;

use serde_json::{Value, json};

use crate::admission::{Admission, Allowance, Gate, Stop};
use crate::audit::Event;
use crate::contract::{Confirm, ErrorCode, Preview, RatePer, Reply, Stage, Targets, Tool, ToolError, Warning};
use crate::crypto::hash;
use crate::handlers::Mappy;
use crate::identity::Principal;
use crate::schema::{is_among, values_at};
use crate::store::Transaction;
use approval::{Approval, Found, Standing};
use attempt::Claim;
use operation::{History, Keys, Verdict};

/// Each round that is lost means that another call with the same key or arguments has moved on.
const MAX_ROUNDS: usize = 8;

/// One call of a tool that writes, with valid arguments.
pub struct Write<'a> {
    pub mappy: Mappy<'a>,
    pub tool: &'static Tool,
    pub target_user: Option<i64>,
    /// The clean arguments, less `dry_run`, the key and the token.
    pub arguments: Value,
    /// What the backend gets.
    pub request: Value,
    pub warnings: &'a [String],
    pub key: Option<String>,
    pub approval: Option<Found>,
}

/// The result of a write, and what to store together with its audit event.
pub struct Concluded {
    pub outcome: Result<Reply<()>, ToolError>,
    pub settlement: Transaction,
}

impl Write<'_> {
    /// Says what would happen, with a token if it would need confirmation.
    pub async fn dry_run(&self, gate: &mut Gate<'_>) -> Result<Reply<()>, Stop> {
        let preview = self.preview(gate).await?;
        let needs_confirmation = match self.confirm() {
            Some(confirm) if preview.would_execute => {
                self.is_always_confirmed() || !self.counter_has_room(confirm, &preview).await?
            }
            _ => false,
        };
        let shown = if needs_confirmation { self.with_token(preview).await? } else { json!(preview) };
        Ok(Reply::from_json(shown.to_string()))
    }

    /// `intent` is recorded before anything is sent.
    pub async fn execute(&self, gate: &mut Gate<'_>, intent: &Event) -> Result<Concluded, Stop> {
        let keys = self.keys();
        self.check_approval_fits(&keys)?;
        let (store, clock) = (&*self.mappy.app.store, &self.mappy.app.clock);
        // Most writes are new and need no second look, so they go straight to the claim, which checks that.
        let is_plain = self.approval.is_none() && !self.is_always_confirmed() && !self.needs_preview_first();
        let mut history = if is_plain { History::default() } else { History::load(store, &keys).await? };
        let mut preview = None;
        for _ in 0..MAX_ROUNDS {
            let claim = match history.verdict(&keys, clock.now()) {
                Verdict::Conflict => return Err(ErrorCode::IdempotencyConflict.into()),
                Verdict::Running(id) => {
                    gate.pass_with(Allowance::Read, self.bind(&history, &keys, id)).await?;
                    return Err(ErrorCode::InProgress.retry_after(operation::POLL).into());
                }
                Verdict::Done(id, result) => {
                    gate.pass_with(Allowance::Read, self.bind(&history, &keys, id)).await?;
                    let mut reply = Reply::from_json(result.to_owned());
                    reply.replayed = true;
                    return Ok(Concluded { outcome: Ok(reply), settlement: Transaction::new() });
                }
                Verdict::Unknown(id, earlier) => Claim::join(id, earlier),
                Verdict::New => self.new_claim(gate, &mut preview).await?,
            };
            match self.attempt(gate, claim, &history, &keys, intent).await? {
                Ok(concluded) => return Ok(concluded),
                Err(Admission::SetFull) => return Err(self.confirmation_required(gate, preview).await?.into()),
                Err(_) => history = History::load(store, &keys).await?,
            }
        }
        Err(ErrorCode::InProgress.retry_after(operation::POLL).into())
    }

    async fn new_claim(&self, gate: &mut Gate<'_>, preview: &mut Option<Preview>) -> Result<Claim, Stop> {
        if let Some(Found { approval, .. }) = &self.approval {
            return match approval.value.standing(self.mappy.app.clock.now()) {
                Standing::Approved => Ok(Claim::approved(&approval.value)),
                Standing::Pending => {
                    gate.pass(Allowance::ApprovalPoll).await?;
                    let url = self.approval.as_ref().map(|found| approval::url(self.mappy.app, &found.id));
                    Err(ErrorCode::ApprovalPending.with("approval_url", url).retry_after(operation::POLL).into())
                }
                _ => Err(approval::invalid("expired").into()),
            };
        }
        if self.is_always_confirmed() {
            return Err(self.confirmation_required(gate, None).await?.into());
        }
        if self.needs_preview_first() && preview.is_none() {
            *preview = Some(self.preview(gate).await?);
        }
        let counted = self.confirm().map(|confirm| self.counted(confirm, preview.as_ref()));
        // What was counted is all that may be touched.
        let expected = preview.as_ref().filter(|_| counted.is_some()).map(|preview| preview.objects.clone());
        Ok(Claim::unconfirmed(counted, expected))
    }

    fn check_approval_fits(&self, keys: &Keys) -> Result<(), ToolError> {
        match self.approval.as_ref().map(|found| &found.approval.value) {
            Some(approval) if approval.fingerprint != keys.fingerprint => Err(approval::invalid("arguments_changed")),
            Some(approval) if approval.standing(self.mappy.app.clock.now()) == Standing::Declined => {
                Err(ErrorCode::ApprovalDeclined.into())
            }
            _ => Ok(()),
        }
    }

    async fn preview(&self, gate: &mut Gate<'_>) -> Result<Preview, Stop> {
        gate.pass(Allowance::Read).await?;
        let mut preview =
            self.mappy.handle(self.tool, Stage::Preview, self.request.clone()).await?.cast::<Preview>().parse()?;
        preview
            .validation_warnings
            .extend(self.warnings.iter().map(|warning| Warning { location_id: None, warning: warning.clone() }));
        Ok(preview)
    }

    async fn confirmation_required(&self, gate: &mut Gate<'_>, preview: Option<Preview>) -> Result<ToolError, Stop> {
        let preview = match preview {
            Some(preview) => preview,
            None => self.preview(gate).await?,
        };
        let mut error = ToolError::from(ErrorCode::ConfirmationRequired);
        if let Value::Object(details) = self.with_token(preview).await? {
            *error.details = details;
        }
        Ok(error)
    }

    async fn with_token(&self, preview: Preview) -> Result<Value, Stop> {
        let mut shown = json!(preview);
        let ticket = approval::request(self.mappy.app, Approval::new(self, preview)).await?;
        shown["confirm_token"] = ticket.token.into();
        if let Some(url) = ticket.url {
            shown["approval_url"] = url.into();
        }
        Ok(shown)
    }

    fn confirm(&self) -> Option<&'static Confirm> {
        self.tool.write.as_ref()?.confirm.as_ref()
    }

    fn is_always_confirmed(&self) -> bool {
        let triggers = self.confirm().map_or(&[][..], |confirm| confirm.always_when);
        triggers.iter().any(|trigger| is_among(&self.arguments, trigger.field, trigger.among))
    }

    /// Either only Mappy knows the targets, or the call would use up an allowance of a user whom it may not reach.
    fn needs_preview_first(&self) -> bool {
        self.confirm().is_some_and(|confirm| matches!(confirm.targets, Targets::Preview))
            || self.tool.limits.rate.as_ref().is_some_and(|rate| matches!(rate.per, RatePer::TargetUser))
    }

    fn counted(&self, confirm: &Confirm, preview: Option<&Preview>) -> attempt::Counted {
        let targets = match confirm.targets {
            Targets::Arguments { kind, at } => {
                let name = |id: &Value| format!("{kind}:{}", id.as_str().map_or_else(|| id.to_string(), str::to_owned));
                values_at(&self.arguments, at).into_iter().map(name).collect()
            }
            Targets::Preview => {
                preview.iter().flat_map(|preview| &preview.objects).map(|object| object.key.clone()).collect()
            }
        };
        attempt::Counted {
            key: format!("counter:{}:{}", self.principal(), confirm.counter),
            targets,
            most: confirm.from - 1,
        }
    }

    async fn counter_has_room(&self, confirm: &Confirm, preview: &Preview) -> Result<bool, Stop> {
        Ok(self.mappy.app.store.commit(self.counted(confirm, Some(preview)).check(Transaction::new())).await?)
    }

    fn principal(&self) -> Principal {
        self.mappy.caller.principal
    }

    /// A hash of something within this principal, target user and tool, so that tenants never meet.
    fn scoped(&self, what: &[u8]) -> String {
        hash(&[format!("{} {:?} {}", self.principal(), self.target_user, self.tool.name).as_bytes(), what])
    }

    fn fingerprint(&self) -> String {
        self.scoped(operation::canonical(&self.arguments).as_bytes())
    }

    fn keys(&self) -> Keys {
        let approved = self.approval.as_ref().map(|found| found.approval.value.operation);
        Keys::new(self.fingerprint(), self.key.as_ref().map(|key| self.scoped(key.as_bytes())), approved)
    }
}
