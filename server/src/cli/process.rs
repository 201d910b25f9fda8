//! What a long-running command needs from its process: a runtime and signals.

use tokio::runtime::{Builder, Runtime};
use tokio_util::sync::CancellationToken;

pub fn runtime() -> anyhow::Result<Runtime> {
    // With one core, as on a small Fargate task, more threads would only add overhead.
    let has_one_core = std::thread::available_parallelism().is_ok_and(|cores| cores.get() == 1);
    Ok(if has_one_core { Builder::new_current_thread() } else { Builder::new_multi_thread() }.enable_all().build()?)
}

/// Cancels the token on SIGTERM or Ctrl-C.
pub fn cancel_on_signal(token: CancellationToken) -> anyhow::Result<()> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_shutdown()?;
    tokio::spawn(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = tokio::signal::ctrl_c() => {}
        }
        tracing::info!("stopping once running calls have finished");
        token.cancel();
    });
    Ok(())
}
