//! An access token names the scopes that its grant had when it was issued. A later change is a record in the store,
//! which outlasts those tokens. A replica caches the records that it has read, and the gate checks on every request
//! that the store still matches that cache.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::contract::ScopeSet;
use crate::identity::{Caller, GrantId};
use crate::store::{self, Check, Store, Stored, Transaction};

/// Covers a refresh that was under way during the change, and clocks that differ.
const MARGIN: Duration = Duration::from_secs(5 * 60);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Change {
    scopes: ScopeSet,
    /// When every token from before it has expired.
    until: Timestamp,
}

pub struct ScopeChanges {
    clock: Clock,
    known: Mutex<HashMap<GrantId, Stored<Change>>>,
}

impl Change {
    fn apply(&self, token: ScopeSet, now: Timestamp) -> ScopeSet {
        if now < self.until { self.scopes } else { token }
    }
}

impl ScopeChanges {
    pub fn new(clock: Clock) -> Self {
        Self { clock, known: Mutex::default() }
    }

    /// What the caller may do now, as far as this replica knows.
    pub fn scopes_of(&self, caller: &Caller) -> ScopeSet {
        let known = self.known();
        known.get(&caller.grant).map_or(caller.scopes, |change| change.value.apply(caller.scopes, self.clock.now()))
    }

    /// The key and check that hold while the caller's scopes are current. `None` if they are known not to be.
    pub fn check(&self, caller: &Caller) -> Option<(String, Check)> {
        let known = self.known();
        let change = known.get(&caller.grant);
        let is_current =
            change.is_none_or(|change| change.value.apply(caller.scopes, self.clock.now()) == caller.scopes);
        is_current.then(|| (key(caller.grant), Check::unchanged(change)))
    }

    /// Reads the grant's record into this replica's cache again.
    pub async fn reload(&self, store: &(dyn Store + 'static), grant: GrantId) -> store::Result<()> {
        let change = store.load::<Change>(&key(grant)).await?;
        let (mut known, now) = (self.known(), self.clock.now());
        known.retain(|id, change| *id != grant && now < change.value.until + MARGIN);
        known.extend(change.map(|change| (grant, change)));
        Ok(())
    }

    /// Gives these scopes to the grant's tokens, none of which lasts longer than `token_lifetime`.
    pub fn record(&self, grant: GrantId, scopes: ScopeSet, token_lifetime: Duration) -> Transaction {
        let change = Change { scopes, until: self.clock.now() + token_lifetime + MARGIN };
        // The record stays a little past `until`, so that it is never gone while a replica still acts on an older one.
        Transaction::new().put(key(grant), &change, token_lifetime + 2 * MARGIN)
    }

    fn known(&self) -> MutexGuard<'_, HashMap<GrantId, Stored<Change>>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn key(grant: GrantId) -> String {
    format!("scopes:{grant}")
}
