//! The authorization endpoint, and the page on which a person allows a client in.

use std::sync::Arc;

use askama::Template;
use axum::Extension;
use axum::extract::{RawQuery, State};
use axum::response::{IntoResponse, Redirect, Response};
use jiff::tz::TimeZone;

use super::choices::{self, Choices};
use super::frame::Page;
use super::notice::Notice;
use super::paths;
use super::session::{self, Submission, Visit};
use super::words::{Words, moment, t};
use crate::app::App;
use crate::audit::Event;
use crate::contract::ScopeSet;
use crate::identity::ClientAddress;
use crate::oauth::grants::{Grant, RevocationCause};
use crate::oauth::held::{self, Held};
use crate::oauth::request::{AuthRequest, Refused};
use crate::oauth::{Code, clients, codes, scopes};
use crate::settings::is_loopback;

const MAX_CONNECTIONS: usize = 100;

#[derive(Template)]
#[template(path = "consent.html", config = "server/src/pages/templates/askama.toml")]
struct Consent<'a> {
    visit: Visit,
    client_name: String,
    publisher: Option<String>,
    /// Where the code will go.
    destination: String,
    /// Any program on the device could be listening there, whatever name it gives.
    is_on_device: bool,
    /// The person has come back to a request that they allowed.
    is_answered: bool,
    /// The grants that this client already has.
    earlier: Vec<Grant>,
    choices: Choices,
    zone: &'a TimeZone,
}

/// Mappy is asked every time who is signed in, because the person may have signed out or switched account.
pub async fn begin(
    State(app): State<Arc<App>>,
    Extension(from): Extension<ClientAddress>,
    RawQuery(query): RawQuery,
) -> Result<Redirect, Refused> {
    let request = AuthRequest::read(&app, &query.unwrap_or_default(), from).await?;
    Ok(session::sign_in_first(&app, &format!("{}?{}", paths::CONSENT, request.query())))
}

/// Every scope is offered, whatever the client asked for, because few clients can ask for more later.
pub async fn show(
    State(app): State<Arc<App>>,
    Extension(from): Extension<ClientAddress>,
    RawQuery(query): RawQuery,
    visit: Visit,
) -> Result<Page, Response> {
    let request =
        AuthRequest::read(&app, &query.unwrap_or_default(), from).await.map_err(IntoResponse::into_response)?;
    page(&app, &request, visit).await.map_err(IntoResponse::into_response)
}

async fn page(app: &App, request: &AuthRequest, visit: Visit) -> Result<Page, Notice> {
    let held = held::of(&*app.store, visit.account.principal()).await?;
    let (offered, asked, uri) = (scopes::served(&app.settings), request.scopes, &request.callback.uri);
    let reads = scopes::reads(offered);
    let asked_reads: ScopeSet = reads.iter().filter(|scope| asked.contains(*scope)).collect();
    let (host, is_web) = (uri.host_str().unwrap_or_default(), matches!(uri.scheme(), "http" | "https"));
    let consent = Consent {
        visit,
        publisher: clients::publisher(&request.client.id),
        client_name: request.client.name.clone(),
        destination: if is_web { host.to_owned() } else { format!("{}://{host}", uri.scheme()) },
        is_on_device: !is_web || is_loopback(uri),
        is_answered: held.iter().any(|held| answers(held, request)),
        earlier: held.into_iter().filter(|held| is_same_client(held, request)).map(|held| held.grant).collect(),
        choices: Choices { offered, asked, ticked: if asked_reads.is_empty() { reads } else { asked_reads } },
        zone: &app.settings.time_zone,
    };
    Ok(Page::new(t("接続の許可", "Allow a connection"), &consent))
}

fn answers(held: &Held, request: &AuthRequest) -> bool {
    held.grant.request == Some(request.fingerprint())
}

/// A registered client gets a new id each time that it is added, so it is recognised by its name.
fn is_same_client(Held { grant, .. }: &Held, AuthRequest { client, .. }: &AuthRequest) -> bool {
    let is_registered = |id| clients::publisher(id).is_none();
    grant.client_id == client.id
        || (grant.client_name == client.name && is_registered(&grant.client_id) && is_registered(&client.id))
}

pub async fn decide(
    State(app): State<Arc<App>>,
    Extension(from): Extension<ClientAddress>,
    RawQuery(query): RawQuery,
    form: Submission,
) -> Response {
    match AuthRequest::read(&app, &query.unwrap_or_default(), from).await {
        Ok(request) if form.has("decision", "allow") => allow(&app, &request, form).await.into_response(),
        Ok(request) => cancel(&app, request, &form.visit).await.into_response(),
        Err(refused) => refused.into_response(),
    }
}

async fn allow(app: &App, request: &AuthRequest, form: Submission) -> Result<Redirect, Notice> {
    let chosen = choices::chosen(&form, scopes::served(&app.settings));
    if chosen.is_empty() {
        return Err(Notice::nothing_chosen(form.visit.here));
    }
    let held = held::of(&*app.store, form.visit.account.principal()).await?;
    let (ending, staying): (Vec<_>, Vec<_>) =
        held.into_iter().partition(|held| form.has("end", &held.grant.id.to_string()));
    if staying.iter().filter(|held| !held.is_waiting()).count() >= MAX_CONNECTIONS {
        return Err(Notice::too_many_connections(MAX_CONNECTIONS));
    }
    let code = match codes::issue(app, request, form.visit.account, chosen).await {
        Ok(code) => code,
        Err(error) => return Err(error.counted(app, "consent").await.into()),
    };
    held::revoke_each(&*app.store, &app.audit, &ending, RevocationCause::Person).await?;
    Ok(Redirect::to(&request.callback.with_code(&code)))
}

/// Also revokes an earlier Allow of the same request, so that a client that is told "denied" has no access.
async fn cancel(app: &App, request: AuthRequest, visit: &Visit) -> Result<Redirect, Notice> {
    let mut allowed = held::of(&*app.store, visit.account.principal()).await?;
    allowed.retain(|held| answers(held, &request));
    held::revoke_each(&*app.store, &app.audit, &allowed, RevocationCause::Person).await?;
    let denied = Code::AccessDenied.because("The person did not allow the connection.");
    let (principal, client_id) = (Some(visit.account.principal()), Some(request.client.id));
    app.audit.count(Event { principal, client_id, ..denied.event(app, "consent") }).await;
    Ok(Redirect::to(&request.callback.with_error(&denied)))
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        match self {
            Self::Here(error) => Notice::from(error).into_response(),
            Self::Back(url) => Redirect::to(&url).into_response(),
        }
    }
}
