//! The pages on which a person sees their grants ("connections"), changes their scopes and revokes them.

use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, State};
use axum::response::Response;
use jiff::tz::TimeZone;

use super::choices::{self, Choices};
use super::done::Done;
use super::frame::Page;
use super::notice::Notice;
use super::paths;
use super::session::{Submission, Visit};
use super::words::{Words, count, moment, my_connections, t};
use crate::app::App;
use crate::contract::ScopeSet;
use crate::live_grants::Usage;
use crate::oauth::grants::{self, Grant, Rescoped, RevocationCause};
use crate::oauth::held::{self, Held};
use crate::oauth::{clients, scopes};

#[derive(Template)]
#[template(path = "connections.html", config = "server/src/pages/templates/askama.toml")]
struct Connections<'a> {
    visit: Visit,
    cards: Vec<Card>,
    /// A link to one card has led here, so its choices are open.
    is_single: bool,
    zone: &'a TimeZone,
}

struct Card {
    held: Held,
    usage: Usage,
    choices: Choices,
}

pub async fn show_all(State(app): State<Arc<App>>, visit: Visit) -> Result<Page, Notice> {
    let held = held::of(&*app.store, visit.account.principal()).await?;
    show(&app, visit, held, false).await
}

pub async fn show_one(State(app): State<Arc<App>>, Path(id): Path<String>, visit: Visit) -> Result<Page, Notice> {
    match find(&app, &visit, &id).await? {
        Some(held) => show(&app, visit, vec![held], true).await,
        None => Err(Notice::no_such_connection(&visit.account.name, &visit.switch_account)),
    }
}

async fn show(app: &App, visit: Visit, held: Vec<Held>, is_single: bool) -> Result<Page, Notice> {
    let mut cards = Vec::new();
    for held in held {
        let grant = &held.grant;
        let choices = Choices { offered: offered(app, grant), ticked: grant.scopes, asked: ScopeSet::default() };
        cards.push(Card { usage: Usage::load(&*app.store, grant.id).await?, choices, held });
    }
    Ok(Page::new(my_connections(), &Connections { visit, cards, is_single, zone: &app.settings.time_zone }))
}

pub async fn change(State(app): State<Arc<App>>, form: Submission) -> Result<Response, Notice> {
    let done = match (form.value("revoke"), form.value("save")) {
        (Some("all"), _) => revoke_all(&app, &form.visit).await?,
        (Some(id), _) => revoke(&app, &form.visit, id).await?,
        (None, Some(id)) => rescope(&app, &form, id).await?,
        (None, None) => return Err(Notice::stale_form(form.visit.here)),
    };
    Ok(done.report(&app))
}

async fn revoke(app: &App, visit: &Visit, id: &str) -> Result<Done, Notice> {
    let held = find(app, visit, id).await?;
    held::revoke_each(&*app.store, &app.audit, held.as_slice(), RevocationCause::Person).await?;
    Ok(held.map_or(Done::AlreadyEnded, |held| Done::Revoked { client: held.grant.client_name }))
}

async fn revoke_all(app: &App, visit: &Visit) -> Result<Done, Notice> {
    let all = held::of(&*app.store, visit.account.principal()).await?;
    held::revoke_each(&*app.store, &app.audit, &all, RevocationCause::Person).await?;
    Ok(Done::RevokedAll { connections: all.len() })
}

async fn rescope(app: &App, form: &Submission, id: &str) -> Result<Done, Notice> {
    let Some(Held { grant, .. }) = find(app, &form.visit, id).await? else { return Ok(Done::AlreadyEnded) };
    let card = format!("{}/{}", paths::CONNECTIONS, grant.id);
    let seen = ScopeSet::from_names(form.value("seen").unwrap_or_default());
    let scopes = choices::chosen(form, offered(app, &grant));
    if scopes.is_empty() {
        return Err(Notice::nothing_chosen(card));
    }
    match grants::change_scopes(app, grant.id, [seen, scopes]).await? {
        Rescoped::Done => Ok(Done::Rescoped { client: grant.client_name, scopes }),
        Rescoped::Outdated => Err(Notice::changed_meanwhile(card)),
        Rescoped::Gone => Ok(Done::AlreadyEnded),
    }
}

/// Another person's grant is treated as not found.
async fn find(app: &App, visit: &Visit, id: &str) -> Result<Option<Held>, Notice> {
    let held = held::of(&*app.store, visit.account.principal()).await?;
    Ok(held.into_iter().find(|held| id.parse() == Ok(held.grant.id)))
}

/// A scope that is granted but not served today stays on the card, so that saving does not silently remove it.
fn offered(app: &App, grant: &Grant) -> ScopeSet {
    scopes::served(&app.settings).with(grant.scopes)
}
