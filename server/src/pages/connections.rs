//! A person's connections, to see and to revoke.

use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect, Response};
use jiff::tz::TimeZone;

use super::frame::Page;
use super::notice::Notice;
use super::session::{self, Submission, Visit};
use super::words::{Words, count, moment, t};
use crate::app::App;
use crate::oauth::grants::{self, Cause, Grant};
use crate::oauth::{clients, scopes};

pub const PATH: &str = "/connections";

#[derive(Template)]
#[template(path = "connections.html", config = "server/src/pages/templates/askama.toml")]
struct Connections<'a> {
    visit: Visit,
    grants: Vec<Grant>,
    zone: &'a TimeZone,
}

pub fn title() -> Words {
    t("接続中の AI", "My connections")
}

pub async fn show(State(app): State<Arc<App>>, visit: Visit) -> Result<Page, Notice> {
    let grants = grants::of(&*app.store, visit.account.principal()).await?;
    Ok(Page::new(title(), &Connections { visit, grants, zone: &app.settings.time_zone }))
}

pub async fn change(State(app): State<Arc<App>>, form: Submission) -> Result<Response, Notice> {
    if form.has("session", "end") {
        return Ok(([session::end(&app)], Notice::signed_out()).into_response());
    }
    grants::confirm_revocations(&*app.store).await?;
    for grant in grants::of(&*app.store, form.visit.account.principal()).await? {
        if form.has("revoke", "all") || form.has("revoke", &grant.id.to_string()) {
            grants::revoke(&*app.store, &app.audit, &grant, Cause::Person).await?;
        }
    }
    Ok(Redirect::to(PATH).into_response())
}
