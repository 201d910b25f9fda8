//! The job worker. All of its state is in the database, so it may be killed at any moment.

use std::time::Duration;

use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::refusal::Answer;
use super::writes::batch;
use super::{Sandbox, Shared, report};

/// The pause between two jobs, which lets requests use the database.
const BETWEEN_JOBS: Duration = Duration::from_millis(1);
/// How soon a scheduled post is noticed. Queued work wakes the worker by itself.
const IDLE: Duration = Duration::from_millis(500);

pub async fn run(sandbox: &Sandbox, stop: CancellationToken) {
    while !stop.is_cancelled() {
        let busy = sandbox.blocking(take_turn).await.unwrap_or_else(|fault| {
            tracing::error!(error = format!("{:#}", fault.into_error()), "the sandbox's worker failed");
            false
        });
        tokio::select! {
            () = tokio::time::sleep(if busy { BETWEEN_JOBS } else { IDLE }) => {}
            () = sandbox.0.work_queued.notified(), if !busy => {}
            () = stop.cancelled() => {}
        }
    }
}

/// Returns whether there was anything to do.
fn take_turn(shared: &Shared) -> Answer<bool> {
    let now = shared.config.clock.now();
    let item = batch::advance_one(&shared.database, now)?;
    shared.database.write(|db| {
        let publish = "UPDATE posts SET state = 'LIVE' WHERE state = 'SCHEDULED' AND scheduled_at <= :now";
        db.run(publish, &json!({"now": now.as_second()}))?;
        Ok(report::advance_one(db, now)? || item)
    })
}
