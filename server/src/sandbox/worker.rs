//! The job worker. All of its state is in the database, so it may be killed at any moment.

use std::time::Duration;

use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::refusal::Answer;
use super::writes::turn;
use super::{Sandbox, Shared, report};

/// The pause between two jobs, which lets requests use the database.
const BETWEEN_JOBS: Duration = Duration::from_millis(1);
/// How soon a scheduled post is noticed. Queued work wakes the worker by itself.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

pub async fn run(sandbox: &Sandbox, stop: CancellationToken) {
    while !stop.is_cancelled() {
        let busy = sandbox.blocking(run_once).await.unwrap_or_else(|fault| {
            tracing::error!(error = format!("{:#}", fault.into_error()), "the sandbox's worker failed");
            false
        });
        tokio::select! {
            () = tokio::time::sleep(if busy { BETWEEN_JOBS } else { POLL_INTERVAL }) => {}
            () = sandbox.0.work_queued.notified(), if !busy => {}
            () = stop.cancelled() => {}
        }
    }
}

/// Returns whether there was anything to do.
fn run_once(shared: &Shared) -> Answer<bool> {
    let now = shared.config.clock.now();
    let item = turn::advance_one(&shared.database, now)?;
    shared.database.write(|db| {
        let publish = "UPDATE posts SET state = 'LIVE' WHERE state = 'SCHEDULED' AND scheduled_at <= :now";
        db.run(publish, &json!({"now": now.as_second()}))?;
        Ok(report::advance_one(db, now)? || item)
    })
}
