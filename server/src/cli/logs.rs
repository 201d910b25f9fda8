//! Logs: one JSON object a line, on standard error.

use std::fmt;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use jiff::Timestamp;
use serde::Serialize;
use tokio::sync::Notify;
use tracing::level_filters::LevelFilter;
use tracing::{Event, Level, Subscriber};
use tracing_serde::fields::{AsMap, SerializeFieldMap};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::{Context, Layer};
use tracing_subscriber::prelude::*;

/// Routine lines wait this long for company, which saves each call a system call.
const MAX_DELAY: Duration = Duration::from_millis(20);

static UNWRITTEN: Mutex<Vec<u8>> = Mutex::new(Vec::new());
static WAITING: Notify = Notify::const_new();

pub fn start(level: LevelFilter) {
    // Libraries' debug output can hold headers, and so tokens.
    let filter = Targets::new().with_default(level.min(LevelFilter::WARN)).with_target("mappy_mcp", level);
    tracing_subscriber::registry().with(Lines).with(filter).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "panicked")));
    tokio::spawn(async {
        loop {
            WAITING.notified().await;
            tokio::time::sleep(MAX_DELAY).await;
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

#[derive(Serialize)]
struct Line<'a> {
    timestamp: fmt::Arguments<'a>,
    level: &'static str,
    #[serde(flatten)]
    fields: SerializeFieldMap<'a, Event<'a>>,
}

struct Lines;

impl<S: Subscriber> Layer<S> for Lines {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let (now, level) = (Timestamp::now(), event.metadata().level());
        let line = Line { timestamp: format_args!("{now:.6}"), level: level.as_str(), fields: event.field_map() };
        let mut json = Vec::with_capacity(256);
        if serde_json::to_writer(&mut json, &line).is_ok() {
            json.push(b'\n');
            UNWRITTEN.lock().unwrap_or_else(PoisonError::into_inner).append(&mut json);
        }
        // A warning or an error may be the process's last words.
        if *level <= Level::WARN { flush() } else { WAITING.notify_one() }
    }
}
