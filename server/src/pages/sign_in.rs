//! The hand-off to Mappy's own sign-in. The browser leaves with a `state` and a cookie named after it, and comes back
//! with a one-time code that counts only beside that cookie: a sign-in cannot be finished in another browser.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{RawQuery, State};
use axum::http::HeaderMap;
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use serde_json::json;

use super::notice::Notice;
use super::{connections, cookies, session};
use crate::app::App;
use crate::audit::{Event, Kind, OK};
use crate::contract::ErrorCode;
use crate::crypto::random_token;
use crate::identity::Principal;
use crate::oauth::Parameters;
use crate::oauth::request::MAX_QUERY_BYTES;

pub const PATH: &str = "/sign-in";

const COOKIE: &str = "sign-in-";
const LIFETIME: Duration = Duration::from_secs(30 * 60);
/// Abandoned sign-ins must not grow a browser's Cookie header until it is refused.
const MAX_AT_ONCE: usize = 3;
const MAX_PAGE_BYTES: usize = MAX_QUERY_BYTES + 50;

pub fn link(page: &str) -> String {
    format!("{PATH}?to={}", form_urlencoded::byte_serialize(page.as_bytes()).collect::<String>())
}

/// By way of the public URL, where Mappy will send the browser back, so that the cookie is set for that host.
pub fn redirect(app: &App, page: &str) -> Redirect {
    Redirect::to(&app.site.url(&link(page)))
}

pub async fn begin(State(app): State<Arc<App>>, headers: HeaderMap, RawQuery(query): RawQuery) -> Response {
    let parameters = Parameters::parse(query.unwrap_or_default().as_bytes());
    let page = parameters.all("to").find(|page| is_our_page(page)).unwrap_or(connections::PATH);
    let (state, mut mappy) = (random_token(), app.site.sign_in_url.clone());
    mappy.query_pairs_mut().append_pair("state", &state);

    let waiting: Vec<String> =
        cookies::ours(&app, &headers).map(|(name, _)| name).filter(|name| name.starts_with(COOKIE)).collect();
    let abandoned = waiting.iter().rev().skip(MAX_AT_ONCE - 1).map(|name| cookies::clear(&app, name));
    let cookie = cookies::set(&app, &format!("{COOKIE}{state}"), &page, LIFETIME);
    (AppendHeaders(abandoned.chain([cookie])), Redirect::to(mappy.as_str())).into_response()
}

pub async fn finish(State(app): State<Arc<App>>, headers: HeaderMap, RawQuery(query): RawQuery) -> Response {
    let parameters = Parameters::parse(query.unwrap_or_default().as_bytes());
    let [code, state] = ["code", "state"].map(|name| parameters.all(name).next().unwrap_or_default());
    let cookie = format!("{COOKIE}{state}");
    let Some(page) = cookies::get::<String>(&app, &headers, &cookie) else {
        note(&app, "SIGN_IN_NOT_BEGUN", None).await;
        return Notice::sign_in_not_begun().into_response();
    };
    let spent = cookies::clear(&app, &cookie);
    match app.backend.redeem_sign_in(code, state).await {
        Ok(account) => {
            note(&app, OK, Some(account.principal())).await;
            let session = session::begin(&app, &headers, account);
            (AppendHeaders([spent, session]), Redirect::to(&app.site.url(&page))).into_response()
        }
        Err(error) => {
            note(&app, error.code.name(), None).await;
            let notice = match error.code {
                ErrorCode::SignInExpired | ErrorCode::InvalidArguments => Notice::sign_in_expired(link(&page)),
                _ => {
                    tracing::error!(%error, "Mappy did not say who signed in");
                    Notice::unavailable().retry_at(link(&page))
                }
            };
            ([spent], notice).into_response()
        }
    }
}

/// Anything that starts with a slash stays on our origin once that is put before it.
fn is_our_page(page: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && !b"\\\"".contains(&byte);
    page.starts_with('/') && page.len() <= MAX_PAGE_BYTES && page.bytes().all(is_plain)
}

async fn note(app: &App, result: &str, principal: Option<Principal>) {
    let event = app.audit.event(Kind::Authorization, result).details(json!({"step": "sign_in"}));
    app.audit.count(Event { principal, ..event }).await;
}
