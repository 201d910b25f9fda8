//! What a long-running command needs from its process: a runtime, logs and signals.

use tokio::runtime::{Builder, Runtime};
use tokio_util::sync::CancellationToken;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub fn runtime() -> anyhow::Result<Runtime> {
    // With one core, as on a small Fargate task, handing work between threads is pure cost.
    let has_one_core = std::thread::available_parallelism().is_ok_and(|cores| cores.get() == 1);
    Ok(if has_one_core { Builder::new_current_thread() } else { Builder::new_multi_thread() }.enable_all().build()?)
}

/// One JSON object a line, on standard error.
pub fn log_as_json(level: LevelFilter) {
    let lines = tracing_subscriber::fmt::layer()
        .json()
        .flatten_event(true)
        .with_target(false)
        .with_current_span(false)
        .with_span_list(false);
    // Libraries' debug output can hold headers, and so tokens.
    let filter = Targets::new().with_default(level.min(LevelFilter::WARN)).with_target("mappy_mcp", level);
    tracing_subscriber::registry().with(lines.with_writer(std::io::stderr)).with(filter).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "panicked")));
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
