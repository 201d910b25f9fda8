//! Fair shares: a limited number of slots for concurrent work, of which one person can hold only a part.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::identity::Principal;

/// Idle people are removed from the map when it reaches this size.
const MAX_PEOPLE: usize = 4_096;

pub struct Shares {
    all: Arc<Semaphore>,
    each: usize,
    people: Mutex<HashMap<Principal, Arc<Semaphore>>>,
}

pub struct Slot {
    _permits: [OwnedSemaphorePermit; 2],
}

impl Shares {
    pub fn new(all: u32, each: u32) -> Self {
        Self { all: Arc::new(Semaphore::new(all as usize)), each: each as usize, people: Mutex::default() }
    }

    pub fn try_take(&self, principal: Principal) -> Option<Slot> {
        Some(Slot {
            _permits: [self.own(principal).try_acquire_owned().ok()?, self.all.clone().try_acquire_owned().ok()?],
        })
    }

    /// The person's own share is taken first, so that a busy person's requests do not delay other people.
    pub async fn take(&self, principal: Principal, max_wait: Duration) -> Option<Slot> {
        let slot = async {
            Some(Slot {
                _permits: [
                    self.own(principal).acquire_owned().await.ok()?,
                    self.all.clone().acquire_owned().await.ok()?,
                ],
            })
        };
        tokio::time::timeout(max_wait, slot).await.ok()?
    }

    fn own(&self, principal: Principal) -> Arc<Semaphore> {
        let mut people = self.people.lock().unwrap_or_else(PoisonError::into_inner);
        if people.len() >= MAX_PEOPLE && !people.contains_key(&principal) {
            people.retain(|_, share| Arc::strong_count(share) > 1);
        }
        people.entry(principal).or_insert_with(|| Arc::new(Semaphore::new(self.each))).clone()
    }
}
