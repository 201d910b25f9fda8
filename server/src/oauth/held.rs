//! All that clients hold: grants, and codes that would become grants once redeemed. To end access, end both.

use std::cmp::Reverse;

use super::codes::{self, Waiting};
use super::grants::{self, Grant, RevocationCause};
use crate::audit::Audit;
use crate::identity::Principal;
use crate::store::{self, Store};

pub struct Held {
    pub grant: Grant,
    code: Option<Waiting>,
}

/// One person's grants and codes, newest first.
pub async fn of(store: &(dyn Store + 'static), principal: Principal) -> store::Result<Vec<Held>> {
    // Codes are read first, here and below: one that is redeemed in between is then found among the grants.
    let codes = codes::waiting_for(store, principal).await?;
    Ok(merge(codes, grants::of(store, principal).await?))
}

/// Everyone's grants and codes, newest first. It scans the whole store.
pub async fn all(store: &dyn Store) -> store::Result<Vec<Held>> {
    let codes = codes::all_waiting(store).await?;
    Ok(merge(codes, grants::all(store).await?))
}

fn merge(codes: Vec<Waiting>, grants: Vec<Grant>) -> Vec<Held> {
    let waiting = codes.into_iter().map(|code| Held { grant: code.grant().clone(), code: Some(code) });
    let mut held: Vec<Held> = grants.into_iter().map(Held::from).chain(waiting).collect();
    held.sort_by_key(|held| Reverse((held.grant.created, held.grant.id.bits())));
    held.dedup_by_key(|held| held.grant.id);
    held
}

impl From<Grant> for Held {
    fn from(grant: Grant) -> Self {
        Self { grant, code: None }
    }
}

impl Held {
    /// Whether the client has yet to redeem its code.
    pub fn is_waiting(&self) -> bool {
        self.code.is_some()
    }
}

/// Fails while an earlier revocation is in doubt, even if `all` is empty, so that success can be trusted.
pub async fn revoke_each(
    store: &(dyn Store + 'static),
    audit: &Audit,
    all: &[Held],
    cause: RevocationCause,
) -> store::Result<()> {
    grants::confirm_revocations(store).await?;
    for Held { grant, code } in all {
        // A code that cannot be removed has just been redeemed, so there is a grant to revoke.
        let is_removed = match code {
            Some(code) => grants::end(store, audit, grant, cause, code.removal()).await?,
            None => false,
        };
        if !is_removed {
            grants::revoke(store, audit, grant, cause).await?;
        }
    }
    Ok(())
}
