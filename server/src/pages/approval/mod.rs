//! The page on which a person approves the exact change that a model has asked for.

mod values;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, State};
use axum::response::Redirect;
use indexmap::IndexMap;
use jiff::tz::TimeZone;

use super::frame::Page;
use super::notice::Notice;
use super::session::{Submission, Visit};
use super::words::{Words, count, moment, t, verbatim};
use crate::app::App;
use crate::contract::{Change, Preview};
use crate::oauth::{clients, grants};
use crate::safety::COUNTER_WINDOW;
use crate::safety::approval::{self, Approval, Decision, Found, Status};
use values::{Difference, Row};

/// Longer lists of locations fold after this many.
const MAX_UNFOLDED: usize = 12;

#[derive(Template)]
#[template(path = "approval.html", config = "server/src/pages/templates/askama.toml")]
struct ApprovalPage<'a> {
    visit: Visit,
    status: Status,
    /// When calls of this tool need approval, unless this one needs it whatever its size.
    rule: Option<Words>,
    action: Words,
    account: &'a str,
    client_name: String,
    publisher: Option<String>,
    expires: Words,
    locations: Vec<String>,
    /// Each distinct warning, with the locations that it is about.
    warnings: IndexMap<&'a str, Vec<String>>,
    cards: Vec<Card>,
}

/// Changes to the same new value share a card, because a hundred equal cards would hide one that differs.
struct Card {
    difference: Difference,
    /// Empty if the change is for every target location.
    locations: Vec<String>,
    /// Each earlier value with its locations, if there are several.
    earlier: Vec<(Vec<Row>, Vec<String>)>,
}

pub async fn show(State(app): State<Arc<App>>, Path(id): Path<String>, visit: Visit) -> Result<Page, Notice> {
    let found = find(&app, &id, &visit).await?;
    let (approval, zone) = (&found.approval.value, &app.settings.time_zone);
    let (preview, grant) = (&approval.preview, grants::load(&*app.store, approval.grant).await?);
    let locations = Locations::of(preview);
    let mut warnings = IndexMap::<_, Vec<_>>::new();
    for warning in &preview.validation_warnings {
        warnings.entry(warning.warning.as_str()).or_default().extend(warning.location_id.map(|id| locations.title(id)));
    }
    let page = ApprovalPage {
        visit,
        status: found.status,
        rule: rule(approval),
        action: approval.tool().map_or_else(|| verbatim(&approval.tool), |tool| tool.title.into()),
        account: &preview.account.name,
        client_name: grant.map_or_else(|| approval.client_id.clone(), |grant| grant.client_name),
        publisher: clients::publisher(&approval.client_id),
        expires: moment(approval.expires, zone),
        locations: preview.target_locations.iter().map(|location| location.title.clone()).collect(),
        cards: cards(&preview.changes, &locations, zone),
        warnings,
    };
    Ok(Page::new(t("変更の承認", "Approve a change"), &page))
}

pub async fn decide(State(app): State<Arc<App>>, Path(id): Path<String>, form: Submission) -> Result<Redirect, Notice> {
    let found = find(&app, &id, &form.visit).await?;
    match form.value("decision") {
        Some("approve") => {
            let found = found.decide(&app, Decision::Approved { unticked: Default::default() }).await?;
            if found.status.is_in_force() {
                let _ = crate::pipeline::run_approved(&app, &found).await;
            }
        }
        Some("decline") => drop(found.decide(&app, Decision::Declined).await?),
        _ => {}
    }
    Ok(Redirect::to(&form.visit.here))
}

async fn find(app: &App, id: &str, visit: &Visit) -> Result<Found, Notice> {
    approval::find(app, id, visit.account.principal())
        .await?
        .ok_or_else(|| Notice::no_such_approval(&visit.account.name, &visit.switch_account))
}

fn rule(approval: &Approval) -> Option<Words> {
    let confirm = approval.tool()?.write.as_ref()?.confirm.as_ref()?;
    if confirm.from == 1 || crate::safety::is_always_needed(confirm, &approval.arguments) {
        return None;
    }
    let (from, minutes) = (confirm.from, COUNTER_WINDOW.as_secs() / 60);
    let (ja, en) = match confirm.from_locations {
        Some(locations) => (format!("{locations} 店舗または {from} 件"), format!("{locations} stores or {from} items")),
        None => (format!("{from} 件"), format!("{from} items")),
    };
    Some(t(
        format!("この種類の変更は、{ja}以上になると承認が必要です。直近 {minutes} 分間の依頼は合算されます。"),
        format!("Changes of this kind need your approval from {en}. Requests within {minutes} minutes add up."),
    ))
}

fn cards(changes: &[Change], locations: &Locations, zone: &TimeZone) -> Vec<Card> {
    // A repeat within one location, and each removal, has a card of its own.
    let (mut groups, mut seen) = (IndexMap::<_, Vec<&Change>>::new(), HashSet::new());
    for (index, change) in changes.iter().enumerate() {
        let value = (&change.field, change.after.to_string());
        let is_repeat = change.location_ids.iter().filter(|id| !seen.insert((value.clone(), **id))).count() > 0;
        groups.entry((value, (is_repeat || change.after.is_null()).then_some(index))).or_default().push(change);
    }
    let card = |group: Vec<&Change>| {
        let ids: Vec<i64> = group.iter().flat_map(|change| &change.location_ids).copied().collect();
        let before = |change: &&Change| (values::before(change, zone), locations.titles(&change.location_ids));
        let (difference, earlier) = match group[..] {
            [only] => (Difference::of(only, zone), Vec::new()),
            _ => (Difference::after_only(group[0], zone), group.iter().map(before).collect()),
        };
        let locations = if locations.are_all(&ids) { Vec::new() } else { locations.titles(&ids) };
        Card { difference, earlier, locations }
    };
    groups.into_values().map(card).collect()
}

struct Locations<'a>(HashMap<i64, &'a str>);

impl<'a> Locations<'a> {
    fn of(preview: &'a Preview) -> Self {
        Self(preview.target_locations.iter().map(|location| (location.id, location.title.as_str())).collect())
    }

    fn title(&self, id: i64) -> String {
        self.0.get(&id).map_or_else(|| format!("#{id}"), ToString::to_string)
    }

    fn titles(&self, ids: &[i64]) -> Vec<String> {
        ids.iter().map(|id| self.title(*id)).collect()
    }

    fn are_all(&self, ids: &[i64]) -> bool {
        ids.len() == self.0.len() && ids.iter().all(|id| self.0.contains_key(id))
    }
}
