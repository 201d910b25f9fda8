//! `mappy-mcp grants`: lists and revokes grants, directly in the store.

use std::io::Write;

use anyhow::{Context, ensure};
use clap::{ArgGroup, Args, Subcommand};
use comfy_table::{Table, presets};
use jiff::tz::TimeZone;
use serde_json::json;

use super::printable;
use crate::audit::Audit;
use crate::clock::Clock;
use crate::identity::{GrantId, Principal};
use crate::oauth::grants::{self, Grant, RevocationCause};
use crate::oauth::held::{self, Held};
use crate::oauth::scopes;
use crate::schema::time;
use crate::settings::StoreSettings;
use crate::store::{self, Role, Store};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  mappy-mcp grants list --principal user:1435\n  mappy-mcp grants revoke --principal user:1435"
)]
pub struct GrantsCommand {
    #[command(subcommand)]
    action: GrantsAction,
}

#[derive(Subcommand)]
enum GrantsAction {
    /// List connections, newest first
    List {
        #[command(flatten)]
        selection: Selection,
        /// Print JSON lines, with every scope
        #[arg(long)]
        json: bool,
        /// Time zone of the times shown
        #[arg(long, env = "MAPPY_MCP_TIME_ZONE", default_value = "Asia/Tokyo", value_parser = TimeZone::get)]
        time_zone: TimeZone,
    },
    /// Revoke connections; their next call fails on every replica
    #[command(group(ArgGroup::new("which").required(true).multiple(true).args(["ids", "principal", "client", "all"])))]
    Revoke {
        #[command(flatten)]
        selection: Selection,
        /// Every connection of every person
        #[arg(long, conflicts_with_all = ["ids", "principal", "client"])]
        all: bool,
    },
}

/// Connections that meet every condition given.
#[derive(Args)]
struct Selection {
    /// Only these connections
    #[arg(value_name = "ID")]
    ids: Vec<GrantId>,
    /// Only this person's: user:ID or admin:ID
    #[arg(long)]
    principal: Option<Principal>,
    /// Only those of the client with this id or exact name
    #[arg(long)]
    client: Option<String>,
    #[command(flatten)]
    store: StoreSettings,
}

impl GrantsCommand {
    pub async fn run(self) -> anyhow::Result<()> {
        let (GrantsAction::List { selection, .. } | GrantsAction::Revoke { selection, .. }) = &self.action;
        let store = store::open(&selection.store, Role::Command, Clock::default()).await?;
        if matches!(self.action, GrantsAction::Revoke { .. }) {
            grants::confirm_revocations(&*store).await?;
        }
        let held = selection.find(&*store).await?;
        let grants: Vec<&Grant> = held.iter().filter(|held| !held.is_waiting()).map(|held| &held.grant).collect();
        match &self.action {
            GrantsAction::List { json: true, time_zone, .. } => print_lines(&grants, time_zone)?,
            GrantsAction::List { .. } if grants.is_empty() => eprintln!("No connections match."),
            GrantsAction::List { time_zone, .. } => print_table(&grants, time_zone)?,
            GrantsAction::Revoke { all, .. } => {
                ensure!(*all || !held.is_empty(), "no connections match, so none was revoked");
                let audit = Audit::new(store.clone(), Clock::default());
                held::revoke_each(&*store, &audit, &held, RevocationCause::Operator).await?;
                writeln!(std::io::stdout(), "Connections revoked: {}", held.len())?;
            }
        }
        Ok(())
    }
}

impl Selection {
    async fn find(&self, store: &(dyn Store + 'static)) -> anyhow::Result<Vec<Held>> {
        let mut found = if self.ids.is_empty() { held::all(store).await? } else { Vec::new() };
        for id in &self.ids {
            found.push(grants::load(store, *id).await?.with_context(|| format!("there is no connection {id}"))?.into());
        }
        found.retain(|Held { grant, .. }| {
            self.principal.is_none_or(|principal| principal == grant.account.principal())
                && self.client.as_ref().is_none_or(|client| [&grant.client_id, &grant.client_name].contains(&client))
        });
        found.sort_by_key(|Held { grant, .. }| std::cmp::Reverse((grant.created, grant.id.bits())));
        found.dedup_by_key(|held| held.grant.id);
        Ok(found)
    }
}

fn print_lines(grants: &[&Grant], zone: &TimeZone) -> std::io::Result<()> {
    grants.iter().try_for_each(|grant| {
        let line = json!({
            "id": grant.id,
            "principal": grant.account.principal(),
            "account": grant.account.name,
            "client_id": grant.client_id,
            "client": grant.client_name,
            "scopes": grant.scopes.names(),
            "created": time::show(grant.created, zone),
            "renewed": time::show(grant.renewed, zone),
        });
        writeln!(std::io::stdout(), "{line}")
    })
}

fn print_table(grants: &[&Grant], zone: &TimeZone) -> std::io::Result<()> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header([
        "id",
        "principal",
        "account",
        "client",
        "access",
        "created",
        "renewed",
    ]);
    for grant in grants {
        table.add_row([
            grant.id.to_string(),
            grant.account.principal().to_string(),
            printable(&grant.account.name),
            printable(&grant.client_name),
            if scopes::writes(grant.scopes).is_empty() { "read" } else { "write" }.to_owned(),
            time::show(grant.created, zone),
            time::show(grant.renewed, zone),
        ]);
    }
    writeln!(std::io::stdout(), "{}", table.trim_fmt())
}
