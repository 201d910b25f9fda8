//! Logs: one JSON object a line, on standard error.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;
use tracing::level_filters::LevelFilter;
use tracing::{Level, Metadata};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::MakeWriter;
use tracing_subscriber::prelude::*;

/// A write for each call's line would be a twentieth of the call's cost, so routine lines wait this long for company.
const MOST_DELAY: Duration = Duration::from_millis(20);

static UNWRITTEN: Mutex<Vec<u8>> = Mutex::new(Vec::new());
static WAITING: Notify = Notify::const_new();

pub fn start(level: LevelFilter) {
    let lines = tracing_subscriber::fmt::layer().json().flatten_event(true).with_target(false);
    let lines = lines.with_current_span(false).with_span_list(false).with_writer(Lines { urgent: true });
    // Libraries' debug output can hold headers, and so tokens.
    let filter = Targets::new().with_default(level.min(LevelFilter::WARN)).with_target("mappy_mcp", level);
    tracing_subscriber::registry().with(lines).with(filter).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "panicked")));
    tokio::spawn(async {
        loop {
            WAITING.notified().await;
            tokio::time::sleep(MOST_DELAY).await;
            flush();
        }
    });
}

pub fn flush() {
    let mut unwritten = UNWRITTEN.lock().unwrap_or_else(PoisonError::into_inner);
    // There is nowhere left to report that logging failed.
    let _ = io::stderr().write_all(&unwritten);
    unwritten.clear();
}

/// Warnings and errors are urgent: they may be the process's last words.
#[derive(Clone, Copy)]
struct Lines {
    urgent: bool,
}

impl MakeWriter<'_> for Lines {
    type Writer = Self;

    fn make_writer(&self) -> Self {
        *self
    }

    fn make_writer_for(&self, event: &Metadata<'_>) -> Self {
        Self { urgent: *event.level() <= Level::WARN }
    }
}

impl Write for Lines {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        UNWRITTEN.lock().unwrap_or_else(PoisonError::into_inner).extend_from_slice(line);
        if self.urgent {
            flush()
        } else {
            WAITING.notify_one()
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
