//! The authorization endpoint, and the page on which a person allows a client in.

use std::sync::Arc;

use askama::Template;
use axum::Extension;
use axum::extract::{RawQuery, State};
use axum::response::{IntoResponse, Redirect, Response};

use super::frame::Page;
use super::notice::Notice;
use super::session::{Submission, Visit};
use super::sign_in;
use super::words::{Words, t};
use crate::app::App;
use crate::audit::Event;
use crate::contract::ScopeSet;
use crate::identity::ClientAddress;
use crate::oauth::request::{Refused, Request};
use crate::oauth::{Code, clients, codes, grants, scopes};
use crate::settings::is_loopback;

pub const PATH: &str = "/oauth/consent";

const MAX_CONNECTIONS: usize = 100;

#[derive(Template)]
#[template(path = "consent.html", config = "server/src/pages/templates/askama.toml")]
struct Consent {
    visit: Visit,
    client_name: String,
    publisher: Option<String>,
    /// Where the code will go.
    destination: String,
    /// Any program on the device could be listening there, whatever name it gives.
    is_on_device: bool,
    reads: ScopeSet,
    writes: ScopeSet,
    preselected: ScopeSet,
}

/// Mappy is asked every time who is signed in, so that the account is never one that its owner has since left.
pub async fn begin(
    State(app): State<Arc<App>>,
    Extension(from): Extension<ClientAddress>,
    RawQuery(query): RawQuery,
) -> Result<Redirect, Refused> {
    let request = Request::read(&app, &query.unwrap_or_default(), from).await?;
    Ok(sign_in::redirect(&app, &format!("{PATH}?{}", request.query())))
}

/// Every scope is on offer, whatever the client asked for: few clients can come back for more.
pub async fn show(
    State(app): State<Arc<App>>,
    Extension(from): Extension<ClientAddress>,
    RawQuery(query): RawQuery,
    visit: Visit,
) -> Result<Page, Refused> {
    let Request { client, callback, scopes: asked, .. } = Request::read(&app, &query.unwrap_or_default(), from).await?;
    let (served, uri) = (scopes::served(&app.settings), callback.uri);
    let (reads, writes) = (scopes::reads(served), scopes::writes(served));
    let asked_reads: ScopeSet = reads.iter().filter(|scope| asked.contains(*scope)).collect();
    let (host, is_web) = (uri.host_str().unwrap_or_default(), matches!(uri.scheme(), "http" | "https"));
    let consent = Consent {
        visit,
        publisher: clients::publisher(&client.id),
        client_name: client.name,
        destination: if is_web { host.to_owned() } else { format!("{}://{host}", uri.scheme()) },
        is_on_device: !is_web || is_loopback(&uri),
        preselected: if asked_reads.is_empty() { reads } else { asked_reads },
        reads,
        writes,
    };
    Ok(Page::new(t("接続の許可", "Allow a connection"), &consent))
}

pub async fn decide(
    State(app): State<Arc<App>>,
    Extension(from): Extension<ClientAddress>,
    RawQuery(query): RawQuery,
    form: Submission,
) -> Response {
    match Request::read(&app, &query.unwrap_or_default(), from).await {
        Ok(request) if form.has("decision", "allow") => allow(&app, &request, form).await.into_response(),
        Ok(request) => cancel(&app, request, &form.visit).await.into_response(),
        Err(refused) => refused.into_response(),
    }
}

async fn allow(app: &App, request: &Request, form: Submission) -> Result<Redirect, Notice> {
    let (served, all_writes) = (scopes::served(&app.settings), form.has("writes", "all"));
    let chosen: ScopeSet =
        served.iter().filter(|scope| form.has("scope", scope.name()) || (all_writes && scope.is_write())).collect();
    let Visit { account, here, .. } = form.visit;
    if chosen.is_empty() {
        return Err(Notice::nothing_chosen(here));
    }
    if grants::of(&*app.store, account.principal()).await?.len() >= MAX_CONNECTIONS {
        return Err(Notice::too_many_connections(MAX_CONNECTIONS));
    }
    match codes::issue(app, request, account, chosen).await {
        Ok(code) => Ok(Redirect::to(&request.callback.with_code(&code))),
        Err(error) => Err(error.counted(app, "consent").await.into()),
    }
}

async fn cancel(app: &App, request: Request, visit: &Visit) -> Redirect {
    let denied = Code::AccessDenied.because("The person did not allow the connection.");
    let (principal, client_id) = (Some(visit.account.principal()), Some(request.client.id));
    app.audit.count(Event { principal, client_id, ..denied.event(app, "consent") }).await;
    Redirect::to(&request.callback.with_error(&denied))
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        match self {
            Self::Here(error) => Notice::from(error).into_response(),
            Self::Back(url) => Redirect::to(&url).into_response(),
        }
    }
}
