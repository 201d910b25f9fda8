//! The audit trail. An event goes into the store before its answer leaves, and a shipper moves it to Mappy's table.

mod event;
mod mask;
mod shipper;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use event::{Event, EventKind, OK};
pub use mask::{MaskedLines, masked};
pub use shipper::Shipper;

use crate::clock::Clock;
use crate::identity::{EventId, Principal};
use crate::store::{self, Mutation, Store, Transaction};

pub const QUEUE: &str = "audit";
/// Events that Mappy would not take. They stay until an operator sends them again.
pub const SET_ASIDE: &str = "audit-set-aside";

/// Past this many different refusals in a minute, new ones are counted together.
const MAX_TALLIES: usize = 10_000;

pub struct Audit {
    store: Arc<dyn Store>,
    clock: Clock,
    /// Each refusal seen since the last flush; its `count` is how often it came again after the first.
    tallies: Mutex<HashMap<TallyKey, Event>>,
}

type TallyKey = (EventKind, String, Option<Principal>, Option<&'static str>);

impl Audit {
    pub fn new(store: Arc<dyn Store>, clock: Clock) -> Self {
        Self { store, clock, tallies: Mutex::default() }
    }

    /// An event of this moment. `result` is `OK` or an error code.
    pub fn event(&self, kind: EventKind, result: &str) -> Event {
        Event::new(kind, result, self.clock.now())
    }

    pub async fn record(&self, event: &Event) -> store::Result<()> {
        self.store.commit(Transaction::new().audit(event)).await.map(drop)
    }

    /// For refusals that anyone can cause without limit. The first is stored at once, and its repeats become one
    /// counted event at the next flush. A store failure is ignored, because the caller is being refused anyway.
    pub async fn count(&self, event: Event) {
        if let Some(first) = self.tally(event)
            && self.record(&first).await.is_err()
        {
            self.tally(first);
        }
    }

    /// Gives the event back if it is the first of its kind.
    fn tally(&self, mut event: Event) -> Option<Event> {
        let mut tallies = self.tallies();
        if tallies.len() >= MAX_TALLIES && !tallies.contains_key(&tally_key(&event)) {
            event = Event { count: event.count, ..self.event(event.kind, &event.result) };
        }
        match tallies.entry(tally_key(&event)) {
            Entry::Occupied(mut repeats) => {
                repeats.get_mut().count += event.count;
                None
            }
            Entry::Vacant(place) => {
                place.insert(Event { count: 0, request_id: None, input: None, elapsed_ms: None, ..event.clone() });
                Some(event)
            }
        }
    }

    /// Stores the counted repeats.
    pub async fn flush(&self) {
        let tallies = std::mem::take(&mut *self.tallies());
        let stamped = |event| Event { id: EventId::in_order(), at: self.clock.now(), ..event };
        let repeats: Vec<Event> = tallies.into_values().filter(|event| event.count > 0).map(stamped).collect();
        if !repeats.is_empty()
            && self.store.commit(repeats.iter().fold(Transaction::new(), Transaction::audit)).await.is_err()
        {
            let mut tallies = self.tallies();
            for event in repeats {
                tallies.entry(tally_key(&event)).and_modify(|newer| newer.count += event.count).or_insert(event);
            }
        }
    }

    fn tallies(&self) -> MutexGuard<'_, HashMap<TallyKey, Event>> {
        self.tallies.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn tally_key(event: &Event) -> TallyKey {
    (event.kind, event.result.clone(), event.principal, event.tool)
}

impl Transaction {
    /// Records the event if and only if the rest of the transaction is applied.
    pub fn audit(self, event: &Event) -> Self {
        let json = serde_json::to_string(event).expect("events have only string keys");
        self.write(QUEUE, Mutation::Enqueue(mask::json_without_url_secrets(json)))
    }
}
