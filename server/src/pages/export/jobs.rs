//! The files that this replica is making. A large one takes longer than a proxy or a phone waits for an answer, so it
//! outlives its request, and the page asks again.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::oneshot;

use crate::app::App;
use crate::backend::{Shares, Slot};
use crate::contract::ErrorCode;
use crate::export::{Download, Export, Failure, PROGRESS_LIFETIME};

const MAX_AT_ONCE: u32 = 4;
const MAX_AT_ONCE_EACH: u32 = 2;
/// How long a request waits for the file before it shows the progress.
const WAIT: Duration = Duration::from_secs(5);

/// The slot goes with the file, so that it bounds the files on disk too.
type Outcome = Result<(Download, Slot), Failure>;
type Pending = Arc<tokio::sync::Mutex<oneshot::Receiver<Outcome>>>;

pub struct Jobs {
    slots: Shares,
    /// By their progress key.
    pending: Mutex<HashMap<String, Pending>>,
}

impl Jobs {
    pub fn new() -> Arc<Self> {
        Arc::new(Self { slots: Shares::new(MAX_AT_ONCE, MAX_AT_ONCE_EACH), pending: Mutex::default() })
    }

    pub fn start(self: &Arc<Self>, app: &Arc<App>, export: Export) -> Result<(), Failure> {
        let Some(slot) = self.slots.try_take(export.caller.principal) else {
            app.metrics.limit_hit("export_concurrency");
            return Err(Failure::Refused(ErrorCode::ServerBusy.into()));
        };
        let (sender, receiver) = oneshot::channel();
        let key = export.progress_key.clone();
        self.pending().insert(key.clone(), Arc::new(receiver.into()));
        let (jobs, shared) = (Arc::downgrade(self), app.clone());
        app.tasks.spawn(async move {
            let outcome = export.run(&shared).await;
            drop(sender.send(outcome.map(|download| (download, slot))));
            // The person may have left, and then nobody takes the file.
            tokio::spawn(async move {
                tokio::time::sleep(PROGRESS_LIFETIME).await;
                if let Some(jobs) = jobs.upgrade() {
                    jobs.pending().remove(&key);
                }
            });
        });
        Ok(())
    }

    /// None if it is not ready soon, or is not on this replica.
    pub async fn take(&self, key: &str) -> Option<Outcome> {
        let pending = self.pending().get(key)?.clone();
        let ready = async {
            let mut receiver = pending.lock().await;
            // Another request may have taken it meanwhile.
            if receiver.is_terminated() { None } else { Some((&mut *receiver).await) }
        };
        let outcome = tokio::time::timeout(WAIT, ready).await.ok()??;
        self.pending().remove(key);
        Some(outcome.unwrap_or_else(|_| Err(Failure::Refused(ErrorCode::InternalError.into()))))
    }

    fn pending(&self) -> MutexGuard<'_, HashMap<String, Pending>> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
