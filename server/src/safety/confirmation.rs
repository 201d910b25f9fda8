//! Whether a write may start: with the person's approval, or without it while the counters have room.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::{Value, json};

use super::approval::{self, Approval, Found, InvalidToken, Status};
use super::call::WriteCall;
use super::operation::POLL_INTERVAL;
use crate::admission::{Allowance, Gate, Stop};
use crate::contract::{Confirm, ErrorCode, ObjectState, Preview, RatePer, Reply, Stage, Targets, ToolError, Warning};
use crate::identity::OperationId;
use crate::schema::values_at;
use crate::store::{Check, Mutation, Transaction};

/// Unconfirmed targets add up over this long, so that splitting a write does not avoid confirmation.
pub const COUNTER_WINDOW: Duration = Duration::from_secs(600);

/// The terms on which a write may start.
#[derive(Default)]
pub struct Permit {
    /// The objects and states that Mappy must check before it writes.
    pub expected: Option<Vec<ObjectState>>,
    pub preview: Option<Preview>,
    counters: Vec<Counter>,
}

struct Counter {
    key: String,
    targets: Vec<String>,
    /// The number of targets from which the person must approve.
    threshold: u32,
}

impl Permit {
    fn has_room(&self) -> Transaction {
        self.counters.iter().fold(Transaction::new(), |transaction, Counter { key, targets, threshold }| {
            transaction.check("counter", key, Check::SetHasRoom { members: targets.clone(), max: threshold - 1 })
        })
    }

    /// Adds the write's targets to its counters, if all of them have room.
    pub fn count(&self, id: OperationId) -> Transaction {
        self.counters.iter().fold(self.has_room(), |transaction, Counter { key, targets, .. }| {
            transaction
                .write(key, Mutation::AddToSet { members: targets.clone(), owner: id.to_string(), ttl: COUNTER_WINDOW })
        })
    }
}

impl WriteCall<'_> {
    /// Says what would happen, with a token if it would need confirmation.
    pub async fn dry_run(&self, gate: &mut Gate<'_>) -> Result<Reply<()>, Stop> {
        let preview = self.preview(gate).await?;
        let needs_approval = preview.would_execute
            && match self.without_approval(Some(&preview)) {
                Some(permit) => !self.mappy.app.store.commit(permit.has_room()).await?,
                None => true,
            };
        let shown = if needs_approval { self.with_token(preview).await? } else { json!(preview) };
        Ok(Reply::from_json(shown.to_string()))
    }

    /// Whether `permit` will ask Mappy for a preview, if the call has no token.
    pub(super) fn starts_with_preview(&self) -> bool {
        self.is_always_confirmed() || self.needs_preview_first()
    }

    pub(super) async fn permit(&self, gate: &mut Gate<'_>, approval: Option<&Found>) -> Result<Permit, Stop> {
        if let Some(found) = approval {
            return self.with_approval(gate, found).await;
        }
        let preview = if self.needs_preview_first() { Some(self.preview(gate).await?) } else { None };
        match self.without_approval(preview.as_ref()) {
            Some(permit) => Ok(Permit { preview, ..permit }),
            None => Err(self.confirmation_required(gate, preview).await?.into()),
        }
    }

    async fn with_approval(&self, gate: &mut Gate<'_>, found: &Found) -> Result<Permit, Stop> {
        let approval = &found.approval.value;
        match found.status {
            Status::Approved => {}
            Status::Pending => {
                gate.pass(Allowance::ApprovalPoll).await?;
                let url = approval::url(self.mappy.app, &found.id);
                return Err(ErrorCode::ApprovalPending.with("approval_url", url).retry_after(POLL_INTERVAL).into());
            }
            Status::Declined => return Err(ErrorCode::ApprovalDeclined.into()),
            // Its operation changed state between the two reads.
            Status::Sent { .. } | Status::Done => return Err(ErrorCode::InProgress.retry_after(POLL_INTERVAL).into()),
            Status::Expired => return Err(InvalidToken::Expired.into()),
        }
        // Without objects Mappy has nothing to compare, so the changes are compared here.
        if approval.objects.is_empty() && self.preview(gate).await?.changes != approval.preview.changes {
            self.mappy.app.store.commit(found.discard()).await?;
            return Err(ErrorCode::PreviewStale.into());
        }
        Ok(Permit { expected: Some(approval.objects.clone()), ..Permit::default() })
    }

    /// `None` if the write needs approval whatever the counters hold. That includes a preview which cannot be counted.
    fn without_approval(&self, preview: Option<&Preview>) -> Option<Permit> {
        let mut permit = Permit::default();
        let Some(confirm) = &self.terms.confirm else { return Some(permit) };
        if self.is_always_confirmed() {
            return None;
        }
        let [targets_key, locations_key] = self.counter_keys(confirm);
        let targets = match confirm.targets {
            Targets::Arguments { kind, at } => {
                let name = |id: &Value| format!("{kind}:{}", id.as_str().map_or_else(|| id.to_string(), str::to_owned));
                values_at(&self.arguments, at).into_iter().map(name).collect()
            }
            Targets::Preview => {
                let preview = preview?;
                let keys: HashSet<&String> = preview.objects.iter().map(|object| &object.key).collect();
                if keys.len() < preview.location_ids().len().max(1) {
                    return None;
                }
                // The write may touch only the objects that were counted.
                permit.expected = Some(preview.objects.clone());
                keys.into_iter().cloned().collect()
            }
        };
        permit.counters.push(Counter { key: targets_key, targets, threshold: confirm.from });
        if let Some(threshold) = confirm.from_locations {
            let locations = Some(preview?.location_ids()).filter(|ids| !ids.is_empty())?;
            let targets = locations.iter().map(i64::to_string).collect();
            permit.counters.push(Counter { key: locations_key, targets, threshold });
        }
        Some(permit)
    }

    /// Takes the targets of an attempt that did not run out of the counters.
    pub(super) fn uncount(&self, id: OperationId) -> Transaction {
        let keys = self.terms.confirm.iter().flat_map(|confirm| self.counter_keys(confirm));
        keys.fold(Transaction::new(), |transaction, key| {
            transaction.write(key, Mutation::RemoveFromSet { owner: id.to_string() })
        })
    }

    fn counter_keys(&self, confirm: &Confirm) -> [String; 2] {
        ["", ":locations"].map(|suffix| format!("counter:{}:{}{suffix}", self.mappy.caller.principal, confirm.counter))
    }

    fn is_always_confirmed(&self) -> bool {
        self.terms.confirm.as_ref().is_some_and(|confirm| approval::is_always_needed(confirm, &self.arguments))
    }

    /// Either only Mappy knows the targets, or the rate limit is a target user's and Mappy must first check reach.
    fn needs_preview_first(&self) -> bool {
        let counts_preview =
            |confirm: &Confirm| matches!(confirm.targets, Targets::Preview) || confirm.from_locations.is_some();
        self.terms.confirm.as_ref().is_some_and(counts_preview)
            || self.tool.limits.rate.as_ref().is_some_and(|rate| matches!(rate.per, RatePer::TargetUser))
    }

    async fn preview(&self, gate: &mut Gate<'_>) -> Result<Preview, Stop> {
        gate.pass(Allowance::Read).await?;
        let mut preview =
            self.mappy.handle(self.tool, Stage::Preview, &self.request).await?.cast::<Preview>().parse()?;
        preview
            .validation_warnings
            .extend(self.warnings.iter().map(|warning| Warning { location_id: None, warning: warning.clone() }));
        Ok(preview)
    }

    pub(super) async fn confirmation_required(
        &self,
        gate: &mut Gate<'_>,
        preview: Option<Preview>,
    ) -> Result<ToolError, Stop> {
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
}
