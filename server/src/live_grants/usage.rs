//! When a grant last called a tool, and last sent each kind of write, for its person to see.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use jiff::Timestamp;

use crate::contract::{TOOLS, Tool};
use crate::identity::GrantId;
use crate::store::{self, Store, Stored, Transaction};

const RETENTION: Duration = Duration::from_secs(30 * 24 * 3_600);

/// Covers the last 30 days.
pub struct Usage {
    /// Accurate to one minute.
    pub last_call: Option<Timestamp>,
    /// Latest first. A write counts once it is sent, whatever Mappy answers.
    pub writes: Vec<(&'static Tool, Timestamp)>,
}

/// A replica stores a grant's first call of each minute, so that the others cost the store nothing.
#[derive(Default)]
pub struct UsageLog(Mutex<Minute>);

#[derive(Default)]
struct Minute {
    number: i64,
    stored: HashSet<GrantId>,
}

impl Usage {
    pub async fn load(store: &dyn Store, grant: GrantId) -> store::Result<Self> {
        let tools: Vec<&Tool> = TOOLS.iter().filter(|tool| tool.write.is_some()).collect();
        let keys: Vec<String> = tools.iter().map(|tool| write_key(grant, tool)).chain([call_key(grant)]).collect();
        let mut times = Vec::new();
        for record in store.get(&keys.iter().map(String::as_str).collect::<Vec<_>>()).await? {
            times.push(record.map(Stored::<Timestamp>::parse).transpose()?.map(|time| time.value));
        }
        let last_call = times.pop().flatten();
        let mut writes: Vec<_> = tools.into_iter().zip(times).filter_map(|(tool, at)| Some((tool, at?))).collect();
        writes.sort_by_key(|(_, at)| Reverse(*at));
        Ok(Self { last_call, writes })
    }

    pub fn write(grant: GrantId, tool: &Tool, now: Timestamp) -> Transaction {
        Transaction::new().put(write_key(grant, tool), &now, RETENTION)
    }
}

impl UsageLog {
    /// What to store for a call, unless one of this minute has been stored.
    pub fn call(&self, grant: GrantId, now: Timestamp) -> Option<Transaction> {
        let is_stored = self.minute(now).stored.contains(&grant);
        (!is_stored).then(|| Transaction::new().put(call_key(grant), &now, RETENTION))
    }

    pub fn mark_stored(&self, grant: GrantId, now: Timestamp) {
        self.minute(now).stored.insert(grant);
    }

    fn minute(&self, now: Timestamp) -> MutexGuard<'_, Minute> {
        let (mut minute, number) = (self.0.lock().unwrap_or_else(PoisonError::into_inner), now.as_second() / 60);
        if minute.number != number {
            *minute = Minute { number, stored: HashSet::new() };
        }
        minute
    }
}

fn call_key(grant: GrantId) -> String {
    format!("used:{grant}")
}

fn write_key(grant: GrantId, tool: &Tool) -> String {
    format!("used:{grant}:{}", tool.name)
}
