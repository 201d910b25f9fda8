//! The one way to change the store: checks and writes that happen together or not at all.

use std::time::Duration;

use serde::Serialize;

use super::Stored;

#[derive(Clone, Debug, Default)]
pub struct Transaction {
    pub(super) checks: Vec<(&'static str, String, Check)>,
    pub(super) writes: Vec<(String, Mutation)>,
    pub(super) durable: bool,
}

#[derive(Clone, Debug)]
pub enum Check {
    Present,
    Absent,
    Holds(String),
    /// Fewer than `limit` transactions passed this check within the last `window`. Passing counts as one more.
    Rate {
        limit: u32,
        window: Duration,
    },
    /// The set would have at most `max` members with these in it.
    SetHasRoom {
        members: Vec<String>,
        max: u32,
    },
    QueueShorterThan(u32),
}

#[derive(Clone, Debug)]
pub enum Mutation {
    Put {
        value: String,
        ttl: Option<Duration>,
    },
    Delete,
    /// Sets an existing key to expire this long from now.
    Prolong(Duration),
    /// Each member lasts `ttl`. One that another owner has added becomes shared, and then only time removes it.
    AddToSet {
        members: Vec<String>,
        owner: String,
        ttl: Duration,
    },
    RemoveFromSet {
        owner: String,
    },
    Enqueue(String),
    Dequeue(Vec<String>),
}

/// The first check that did not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub check: &'static str,
    pub cause: RefusalCause,
    /// For a rate, how long until it has room; otherwise zero.
    pub retry_after: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalCause {
    /// A key is not as the check expected.
    Conflict,
    RateLimited,
    SetFull,
    QueueFull,
}

impl Check {
    /// The key still is as it was read, present or not.
    pub fn unchanged<T>(read: Option<&Stored<T>>) -> Self {
        read.map_or(Self::Absent, |stored| Self::Holds(stored.raw.clone()))
    }
}

impl Transaction {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn replace_check(&mut self, name: &'static str, check: Check) {
        self.checks.iter_mut().filter(|(known, ..)| *known == name).for_each(|(.., old)| *old = check.clone());
    }

    /// `name` is what a `Refusal` will call this check.
    pub fn check(mut self, name: &'static str, key: impl Into<String>, check: Check) -> Self {
        self.checks.push((name, key.into(), check));
        self
    }

    pub fn write(mut self, key: impl Into<String>, write: Mutation) -> Self {
        self.writes.push((key.into(), write));
        self
    }

    pub fn put(self, key: impl Into<String>, record: &impl Serialize, ttl: Duration) -> Self {
        let value = serde_json::to_string(record).expect("records have only string keys");
        self.write(key, Mutation::Put { value, ttl: Some(ttl) })
    }

    pub fn delete(self, key: impl Into<String>) -> Self {
        self.write(key, Mutation::Delete)
    }

    /// Succeed only once the writes would survive a crash: on disk for SQLite, on its replicas for Redis.
    pub fn durable(mut self) -> Self {
        self.durable = true;
        self
    }

    pub fn and(mut self, other: Self) -> Self {
        self.checks.extend(other.checks);
        self.writes.extend(other.writes);
        self.durable |= other.durable;
        self
    }

    pub(super) fn refusal(&self, index: usize, wait_ms: u64) -> Refusal {
        let (name, _, check) = &self.checks[index];
        let cause = match check {
            Check::Present | Check::Absent | Check::Holds(_) => RefusalCause::Conflict,
            Check::Rate { .. } => RefusalCause::RateLimited,
            Check::SetHasRoom { .. } => RefusalCause::SetFull,
            Check::QueueShorterThan(_) => RefusalCause::QueueFull,
        };
        Refusal { check: name, cause, retry_after: Duration::from_millis(wait_ms) }
    }
}
