//! The hand-off to Mappy's own sign-in. The browser leaves with a `state` and a cookie named after it, and comes back
//! with a one-time code that is valid only with that cookie: a sign-in cannot be finished in another browser. The
//! cookie stays afterwards, because Back leads to Mappy's page with the same `state`.

use std::sync::Arc;
use std::time::Duration;

use aws_lc_rs::hmac;
use axum::extract::{FromRequest, RawQuery, Request, State};
use axum::http::HeaderMap;
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use base64::Engine;
use serde_json::json;

use super::done::Done;
use super::notice::Notice;
use super::session::{Session, Submission};
use super::{cookies, paths};
use crate::app::App;
use crate::audit::{Event, EventKind, OK};
use crate::contract::ErrorCode;
use crate::crypto::{BASE64, random_token};
use crate::identity::Principal;
use crate::oauth::Parameters;
use crate::oauth::request::MAX_QUERY_BYTES;

const COOKIE: &str = "sign-in-";
const LIFETIME: Duration = Duration::from_secs(30 * 60);
/// Earlier sign-ins must not grow a browser's Cookie header until it is refused.
const MAX_AT_ONCE: usize = 3;
const MAX_PAGE_BYTES: usize = MAX_QUERY_BYTES + 50;

pub async fn begin(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    RawQuery(query): RawQuery,
) -> Result<Response, Notice> {
    let parameters = Parameters::parse(query.unwrap_or_default().as_bytes());
    let page = parameters.all("to").find(|page| is_our_page(page)).unwrap_or(paths::CONNECTIONS);
    let (state, mut mappy) = (random_token(), app.site.sign_in_url.clone());
    mappy.query_pairs_mut().append_pair("state", &state);
    if let Some(proof) = parameters.all("switch").next()
        && let Some(session) = Session::find(&app, &headers).await?
        && session.offered_switch(&app, proof)
    {
        mappy
            .query_pairs_mut()
            .append_pair("sign_out", &sign_out_proof(&app, session.person.account.principal(), &state));
    }

    let earlier: Vec<String> =
        cookies::ours(&app, &headers).map(|(name, _)| name).filter(|name| name.starts_with(COOKIE)).collect();
    let oldest = earlier.iter().rev().skip(MAX_AT_ONCE - 1).map(|name| cookies::clear(&app, name));
    let cookie = cookies::set(&app, &format!("{COOKIE}{state}"), &page, LIFETIME);
    Ok((AppendHeaders(oldest.chain([cookie])), Redirect::to(mappy.as_str())).into_response())
}

/// Asks Mappy to sign this person out first. It is signed so that no other site's link can sign them out.
fn sign_out_proof(app: &App, principal: Principal, state: &str) -> String {
    let key = hmac::Key::new(hmac::HMAC_SHA256, app.site.backend.secret.expose().as_bytes());
    BASE64.encode(hmac::sign(&key, format!("sign-out {principal} {state}").as_bytes()))
}

pub async fn finish(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    RawQuery(query): RawQuery,
) -> Result<Response, Notice> {
    let parameters = Parameters::parse(query.unwrap_or_default().as_bytes());
    let [code, state] = ["code", "state"].map(|name| parameters.all(name).next().unwrap_or_default());
    let Some(page) = cookies::get::<String>(&app, &headers, &format!("{COOKIE}{state}")) else {
        note(&app, "SIGN_IN_NOT_BEGUN", None).await;
        return Err(Notice::sign_in_not_begun());
    };
    let again = paths::sign_in(&page);
    match app.backend.redeem_sign_in(code, state).await {
        Ok(person) => {
            note(&app, OK, Some(person.account.principal())).await;
            let session = Session::begin(&app, &headers, &person).await;
            let session = session.map_err(|error| Notice::from(error).retry_at(again))?;
            Ok(([session], Redirect::to(&app.site.url(&page))).into_response())
        }
        Err(error) => {
            note(&app, error.code.name(), None).await;
            if matches!(error.code, ErrorCode::SignInExpired | ErrorCode::InvalidArguments) {
                return Err(Notice::sign_in_expired(again));
            }
            tracing::error!(%error, "Mappy did not say who signed in");
            Err(Notice::unavailable().retry_at(again))
        }
    }
}

/// If there is no session, as after a second tap or in an old tab, this still succeeds.
pub async fn sign_out(State(app): State<Arc<App>>, request: Request) -> Result<Response, Notice> {
    let headers = request.headers().clone();
    if let Some(session) = Session::find(&app, &headers).await? {
        Submission::from_request(request, &app).await?;
        session.end(&app).await?;
    }
    let names = cookies::ours(&app, &headers).map(|(name, _)| name).filter(|name| name.starts_with(COOKIE));
    let cleared: Vec<_> = names.map(|name| cookies::clear(&app, &name)).chain([Session::clear_cookie(&app)]).collect();
    Ok((AppendHeaders(cleared), Done::SignedOut.report(&app)).into_response())
}

/// For "open the page again" after a sign-out that was refused.
pub async fn to_connections() -> Redirect {
    Redirect::to(paths::CONNECTIONS)
}

/// A path that starts with a slash is safe, because our origin is put in front of it.
fn is_our_page(page: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && !b"\\\"".contains(&byte);
    page.starts_with('/') && page.len() <= MAX_PAGE_BYTES && page.bytes().all(is_plain)
}

async fn note(app: &App, result: &str, principal: Option<Principal>) {
    let event = app.audit.event(EventKind::Authorization, result).details(json!({"step": "sign_in"}));
    app.audit.count(Event { principal, ..event }).await;
}
