//! Confirmation tokens. The model holds the token; only the person, signed in, can approve. The store has neither the
//! token nor anything that yields it without the server's secret.

use std::collections::BTreeMap;

use base64::Engine;
use serde_json::json;

use super::{APPROVED_LIFETIME, Approval, PENDING_LIFETIME, RETENTION, Status, find, key};
use crate::admission::Stop;
use crate::app::App;
use crate::contract::{ErrorCode, Tool, ToolError};
use crate::crypto::{BASE64, hash, random_token};
use crate::identity::Caller;
use crate::settings::Confirmation;
use crate::store::{Check, Mutation, RefusalCause, Transaction};

/// Each holds a whole preview, so one person cannot fill the store with them.
const MAX_OPEN_APPROVALS: u32 = 500;
const TOKEN_BYTES: usize = 18;

pub struct Ticket {
    pub token: String,
    pub url: Option<String>,
}

pub enum InvalidToken {
    Unknown,
    Expired,
    ArgumentsChanged,
}

impl From<InvalidToken> for ToolError {
    fn from(cause: InvalidToken) -> Self {
        let cause = match cause {
            InvalidToken::Unknown => "unknown",
            InvalidToken::Expired => "expired",
            InvalidToken::ArgumentsChanged => "arguments_changed",
        };
        ErrorCode::InvalidConfirmToken.with("cause", cause)
    }
}

impl From<InvalidToken> for Stop {
    fn from(cause: InvalidToken) -> Self {
        Self::Failed(cause.into())
    }
}

fn id_of(token: &str) -> String {
    hash(&[token.as_bytes()])[..24].to_owned()
}

pub fn url(app: &App, id: &str) -> String {
    app.site.url(&format!("/approve/{id}"))
}

/// The approval that a call's token stands for, with its id.
pub async fn redeem(app: &App, token: &str, caller: &Caller, tool: &Tool) -> Result<(String, Approval), Stop> {
    let id = id_of(token);
    let approval = app.store.load::<Approval>(&key(&id)).await?.map(|approval| approval.value);
    let fits = |approval: &Approval| {
        approval.principal == caller.principal && approval.client_id == caller.client_id && approval.tool == tool.name
    };
    Ok((id, approval.filter(fits).ok_or(InvalidToken::Unknown)?))
}

/// Stores the approval, unless an equal one is still open: a person should not be asked twice for one change.
pub async fn request(app: &App, approval: Approval) -> Result<Ticket, Stop> {
    let objects: BTreeMap<_, _> = approval.objects.iter().map(|object| (&object.key, &object.state)).collect();
    // Compare the objects' states if there are any, because the order of the changes can vary.
    let changes = objects.is_empty().then_some(&approval.preview.changes);
    let effect = json!([approval.fingerprint, approval.client_id, objects, changes]);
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
            && matches!(found.status, Status::Pending | Status::Approved)
        {
            return Ok(ticket);
        }
        let seed = random_token();
        let (ticket, id) = ticket(&seed);
        let ttl = app.clock.now().duration_until(approval.expires).unsigned_abs();
        let has_room = Check::SetHasRoom { members: vec![id.clone()], max: MAX_OPEN_APPROVALS };
        let transaction = Transaction::new()
            .check("shared", &shared, Check::unchanged(earlier.as_ref()))
            .check("open_approvals", approval.open_set(), has_room)
            .write(approval.open_set(), Mutation::AddToSet { members: vec![id.clone()], owner: id.clone(), ttl })
            .put(&shared, &seed, PENDING_LIFETIME + APPROVED_LIFETIME)
            .put(key(&id), &approval, RETENTION);
        match app.store.apply(&transaction).await? {
            Ok(()) => return Ok(ticket),
            Err(refusal) if refusal.cause == RefusalCause::Conflict => {}
            Err(refusal) => {
                return Err(ErrorCode::RateLimited.with("limit", refusal.check).retry_after(APPROVED_LIFETIME).into());
            }
        }
    }
}
