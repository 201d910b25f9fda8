//! `mappy-mcp audit`: reads Mappy's audit table through the backend API.

use std::io::Write;

use anyhow::{Context, bail};
use clap::Args;
use comfy_table::{Table, presets};
use jiff::tz::TimeZone;
use serde_json::{Map, Value, json};

use super::printable;
use crate::audit::{QUEUE, SET_ASIDE};
use crate::backend::{Backend, Options};
use crate::clock::Clock;
use crate::contract::ToolId;
use crate::identity::Principal;
use crate::schema::time::{self, DayEdge, ParsedTime};
use crate::settings::{BackendAddress, BackendSettings, StoreSettings};
use crate::store::{self, Role, Transaction};

const PAGE: usize = 200;
const COLUMNS: [&str; 9] =
    ["at", "kind", "principal", "target_user_id", "tool", "result", "count", "elapsed_ms", "request_id"];

#[derive(Args)]
#[command(after_help = "For a running demo, --data-dir is all that is needed.\n\n\
    Example:\n  mappy-mcp audit --since 2026-05-01 --user 1435 --tool post.create --json")]
pub struct AuditCommand {
    /// From this day or time; without an offset it is local
    #[arg(long, value_name = "TIME")]
    since: Option<String>,
    /// Up to and including this day or time
    #[arg(long, value_name = "TIME")]
    until: Option<String>,
    /// Calls made for this user, by anyone
    #[arg(long, value_name = "ID")]
    user: Option<i64>,
    /// Events caused by this person: user:ID or admin:ID
    #[arg(long)]
    principal: Option<Principal>,
    /// This tool, as review.reply or review_reply
    #[arg(long)]
    tool: Option<String>,
    /// OK, or an error code
    #[arg(long)]
    result: Option<String>,
    /// The request_id of a result or an error
    #[arg(long, value_name = "ID")]
    request_id: Option<String>,
    /// tool_call, write_intent, write_settled, rate_limited, authentication, authorization, token_issued,
    /// token_revoked, approval or export
    #[arg(long)]
    kind: Option<String>,
    /// At most this many events
    #[arg(long, default_value_t = 100)]
    limit: usize,
    /// Print whole events as JSON lines
    #[arg(long)]
    json: bool,
    /// Show the events that Mappy rejected, from the store and oldest first
    #[arg(long, conflicts_with_all = ["since", "until", "user", "principal", "tool", "result", "request_id", "kind"])]
    set_aside: bool,
    /// Queue those events to be shipped again
    #[arg(long, requires = "set_aside")]
    retry: bool,
    /// Time zone for times without an offset, and for the table
    #[arg(long, env = "MAPPY_MCP_TIME_ZONE", default_value = "Asia/Tokyo", value_parser = TimeZone::get)]
    time_zone: TimeZone,
    #[command(flatten)]
    backend: BackendSettings,
    #[command(flatten)]
    store: StoreSettings,
}

impl AuditCommand {
    pub async fn run(self) -> anyhow::Result<()> {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_header(COLUMNS);
        let mut show = |event: &Value| {
            if self.json {
                return writeln!(std::io::stdout(), "{event}");
            }
            table.add_row(COLUMNS.map(|column| self.cell(event, column)));
            Ok(())
        };
        let has_more = if self.set_aside { self.set_aside(&mut show).await? } else { self.search(&mut show).await? };
        if !table.is_empty() {
            writeln!(std::io::stdout(), "{}", table.trim_fmt())?;
        } else if !self.json {
            eprintln!("No events match.");
        }
        if has_more {
            eprintln!("There are more events; raise --limit for them.");
        }
        Ok(())
    }

    async fn search(&self, mut show: impl FnMut(&Value) -> std::io::Result<()>) -> anyhow::Result<bool> {
        let backend =
            Backend::new(&backend_address(&self.backend, &self.store)?, Options::for_commands(self.time_zone.clone()))?;
        let mut filters = self.filters()?;
        let mut left = self.limit;
        while left > 0 {
            filters.insert("limit".into(), left.min(PAGE).into());
            let (events, next) = backend.audit_events(&filters).await.context("cannot read Mappy's audit table")?;
            events.iter().try_for_each(&mut show)?;
            left = left.saturating_sub(events.len().max(1));
            let Some(next) = next else { return Ok(false) };
            filters.insert("cursor".into(), next.into());
        }
        Ok(true)
    }

    async fn set_aside(&self, mut show: impl FnMut(&Value) -> std::io::Result<()>) -> anyhow::Result<bool> {
        let store = store::open(&self.store, Role::Command, Clock::default()).await?;
        let backlog = store.peek(SET_ASIDE, self.limit).await?;
        for item in &backlog.items {
            show(&serde_json::from_str(&item.body)?)?;
        }
        if self.retry {
            store
                .commit(Transaction::new().move_items(SET_ASIDE, &backlog.items, QUEUE, backlog.items.iter()).durable())
                .await?;
            eprintln!("{} events are queued again.", backlog.items.len());
        }
        Ok(backlog.length > backlog.items.len() as u64)
    }

    fn filters(&self) -> anyhow::Result<Map<String, Value>> {
        let instant = |text: &Option<String>, edge| match text {
            None => Ok(None),
            Some(text) => match ParsedTime::parse(text).and_then(|time| time.instant(&self.time_zone, Some(edge))) {
                Some(instant) => Ok(Some(time::show(instant, &self.time_zone))),
                None => bail!("{text:?} is not a time; write 2026-05-01 or \"2026-05-01 09:30\""),
            },
        };
        // A tool that was removed from the catalog can still be in the audit trail.
        let tool = self.tool.as_deref().map(|name| ToolId::from_name(name).map_or(name, |id| id.tool().name));
        Ok(serde_json::from_value(json!({
            "since": instant(&self.since, DayEdge::Start)?,
            "until": instant(&self.until, DayEdge::End)?,
            "user_id": self.user,
            "principal": self.principal,
            "tool": tool,
            "result": self.result.as_deref().map(str::to_uppercase),
            "request_id": self.request_id.as_deref().map(str::to_uppercase),
            "kind": self.kind.as_deref().map(str::to_lowercase),
        }))?)
    }

    fn cell(&self, event: &Value, column: &str) -> String {
        match &event[column] {
            Value::Null => "-".to_owned(),
            Value::String(text) => text.parse().map_or_else(|_| printable(text), |at| time::show(at, &self.time_zone)),
            other => other.to_string(),
        }
    }
}

/// The backend that the settings name, or else that of the demo running in the data directory.
pub fn backend_address(backend: &BackendSettings, store: &StoreSettings) -> anyhow::Result<BackendAddress> {
    let demo = store
        .data_dir
        .as_ref()
        .map(|directory| directory.join("demo.json"))
        .filter(|file| backend.backend_url.is_none() && file.exists());
    let Some(file) = demo else { return backend.check() };
    let demo: Value = serde_json::from_slice(&std::fs::read(file)?)?;
    let text = |name: &str| demo[name].as_str().with_context(|| format!("demo.json lacks {name}"));
    Ok(BackendAddress { url: text("backend_url")?.to_owned(), secret: text("backend_secret")?.parse()? })
}
