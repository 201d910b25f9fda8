//! Gives a burst's memory back to the system.

use std::time::Duration;

use tokio::runtime::Handle;

/// With mimalloc's default of a second, a busy server keeps the memory of its last few bursts.
const KEEP_FREE_MS: std::ffi::c_long = 25;
const COLLECT_EVERY: Duration = Duration::from_secs(10);
/// Long enough for the other workers to wake, so that one worker does not take every turn.
const HOLD_A_WORKER: Duration = Duration::from_millis(1);

/// mimalloc frees a thread's pages only while that thread allocates, so a quiet server would stay at its peak.
pub async fn keep_returning() {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, KEEP_FREE_MS);
    let workers = Handle::current().metrics().num_workers();
    loop {
        tokio::time::sleep(COLLECT_EVERY).await;
        for _ in 0..workers {
            tokio::spawn(async move {
                mimalloc::collect(true);
                if workers > 1 {
                    std::thread::sleep(HOLD_A_WORKER);
                }
            });
        }
    }
}
