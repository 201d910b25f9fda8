//! The page on which a person approves the exact change that a model has asked for.

mod values;

use std::collections::HashMap;
use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, State};
use axum::response::Redirect;
use indexmap::IndexMap;

use super::frame::Page;
use super::notice::Notice;
use super::session::{Submission, Visit};
use super::words::{Words, count, moment, t, verbatim};
use crate::app::App;
use crate::contract::Preview;
use crate::oauth::{clients, grants};
use crate::safety::approval::{self, Decision, Found, Standing};
use values::Difference;

/// Longer lists of stores fold after this many.
const STORES_UNFOLDED: usize = 6;

#[derive(Template)]
#[template(path = "approval.html", config = "server/src/pages/templates/askama.toml")]
struct Sheet<'a> {
    visit: Visit,
    standing: Standing,
    action: Words,
    account: &'a str,
    client_name: String,
    publisher: Option<String>,
    expires: Words,
    stores: Vec<String>,
    /// Each text once, with the stores that it is about.
    warnings: IndexMap<&'a str, Vec<String>>,
    /// Each with its stores, unless it is for all of them.
    changes: Vec<(Difference, Vec<String>)>,
}

pub async fn show(State(app): State<Arc<App>>, Path(id): Path<String>, visit: Visit) -> Result<Page, Notice> {
    let found = find(&app, &id, &visit).await?;
    let (approval, zone) = (&found.approval.value, &app.settings.time_zone);
    let (preview, grant) = (&approval.preview, grants::load(&*app.store, approval.grant).await?);
    let stores = Stores::of(preview);
    let mut warnings = IndexMap::<_, Vec<_>>::new();
    for warning in &preview.validation_warnings {
        warnings.entry(warning.warning.as_str()).or_default().extend(warning.location_id.map(|id| stores.title(id)));
    }
    let sheet = Sheet {
        visit,
        standing: found.standing(&app).await?,
        action: approval.tool().map_or_else(|| verbatim(&approval.tool), |tool| tool.title.into()),
        account: &preview.account.name,
        client_name: grant.map_or_else(|| approval.client_id.clone(), |grant| grant.client_name),
        publisher: clients::publisher(&approval.client_id),
        expires: moment(approval.expires, zone),
        stores: preview.target_locations.iter().map(|store| store.title.clone()).collect(),
        changes: preview
            .changes
            .iter()
            .map(|change| (Difference::of(change, zone), stores.unless_all(&change.location_ids)))
            .collect(),
        warnings,
    };
    Ok(Page::new(t("変更の承認", "Approve a change"), &sheet))
}

pub async fn decide(State(app): State<Arc<App>>, Path(id): Path<String>, form: Submission) -> Result<Redirect, Notice> {
    let found = find(&app, &id, &form.visit).await?;
    match form.values("decision").next() {
        Some("approve") => found.decide(&app, Decision::Approved).await?,
        Some("decline") => found.decide(&app, Decision::Declined).await?,
        _ => {}
    }
    Ok(Redirect::to(&form.visit.here))
}

async fn find(app: &App, id: &str, visit: &Visit) -> Result<Found, Notice> {
    approval::find(app, id, visit.account.principal()).await?.ok_or_else(|| Notice::no_such_approval(visit))
}

struct Stores<'a>(HashMap<i64, &'a str>);

impl<'a> Stores<'a> {
    fn of(preview: &'a Preview) -> Self {
        Self(preview.target_locations.iter().map(|store| (store.id, store.title.as_str())).collect())
    }

    fn title(&self, id: i64) -> String {
        self.0.get(&id).map_or_else(|| format!("#{id}"), ToString::to_string)
    }

    fn unless_all(&self, ids: &[i64]) -> Vec<String> {
        let is_all = ids.len() == self.0.len() && ids.iter().all(|id| self.0.contains_key(id));
        if is_all { Vec::new() } else { ids.iter().map(|id| self.title(*id)).collect() }
    }
}
