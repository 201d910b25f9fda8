//! Finds the ids with which a user's tools can be tried.

use anyhow::Context;

use super::samples;
use super::tenant::{Connector, LOCATION, Tenant, ask, kind_listed_by};
use crate::contract::TOOLS;

const MAX_LOCATION_PAGES: usize = 100;

/// Reads each list once. A list that fails gives no ids, and its own check says why.
pub async fn survey(connector: &Connector<'_>, user: i64) -> anyhow::Result<Tenant> {
    let mut tenant = Tenant::new(user, connector.zone.clone());
    connector.connect()?.account(tenant.caller.principal).await.context("Mappy does not know them")?;
    let mut lists: Vec<_> = TOOLS.iter().filter_map(|tool| Some((kind_listed_by(tool)?, tool))).collect();
    lists.sort_by_key(|(kind, _)| *kind != LOCATION);
    for (kind, tool) in lists {
        let backend = connector.connect()?;
        let Some(mut request) = samples::of(tool, &tenant).into_iter().flatten().next() else { continue };
        request.insert("limit".into(), 100.into());
        // All of a tenant's locations are needed to tell its rows from another tenant's.
        for _ in 0..if kind == LOCATION { MAX_LOCATION_PAGES } else { 1 } {
            let Ok(answer) = ask(&backend, &tenant.caller, tool, &request).await else { break };
            answer.rows().iter().for_each(|row| tenant.learn(kind, row));
            let next = answer.next_cursor.clone();
            tenant.listed.entry(tool.id).or_insert(answer);
            let Some(next) = next else { break };
            request.insert("cursor".into(), next.into());
        }
    }
    Ok(tenant)
}
