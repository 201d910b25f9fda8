//! Signed cookies. They hold a browser's state until it signs in, so that nothing is stored for anonymous visitors.

use std::time::Duration;

use axum::http::HeaderMap;
use axum::http::header::{COOKIE, HeaderName, SET_COOKIE};
use base64::Engine;
use cookie::{Cookie, CookieBuilder, SameSite};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::app::App;
use crate::crypto::BASE64;

const PURPOSE: &str = "cookie";

pub type SetCookie = (HeaderName, String);

pub fn set(app: &App, name: &str, value: &impl Serialize, lifetime: Duration) -> SetCookie {
    let content =
        serde_json::to_vec(&((app.clock.now() + lifetime).as_second(), value)).expect("cookies have only string keys");
    let tag = app.keys.sign(PURPOSE, &[name.as_bytes(), &content]);
    let cookie = build(app, name, format!("{}.{}", BASE64.encode(&content), BASE64.encode(tag)));
    (SET_COOKIE, cookie.max_age(cookie::time::Duration::seconds(lifetime.as_secs() as i64)).to_string())
}

pub fn clear(app: &App, name: &str) -> SetCookie {
    (SET_COOKIE, build(app, name, String::new()).max_age(cookie::time::Duration::ZERO).to_string())
}

/// The value, if we set it under this name and it has not expired.
pub fn get<T: DeserializeOwned>(app: &App, headers: &HeaderMap, name: &str) -> Option<T> {
    ours(app, headers).filter(|(sent, _)| sent == name).find_map(|(_, sealed)| {
        let (content, tag) = sealed.split_once('.')?;
        let (content, tag) = (BASE64.decode(content).ok()?, BASE64.decode(tag).ok()?);
        app.keys.verify(PURPOSE, &[name.as_bytes(), &content], &tag).then_some(())?;
        let (expires, value): (i64, T) = serde_json::from_slice(&content).ok()?;
        (app.clock.now().as_second() < expires).then_some(value)
    })
}

/// Names and signed values, oldest first as browsers send them.
pub fn ours(app: &App, headers: &HeaderMap) -> impl Iterator<Item = (String, String)> {
    // Another site on the same domain may have set a cookie that is not ASCII.
    let lines = headers.get_all(COOKIE).into_iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let cookies = lines.flat_map(Cookie::split_parse).flatten();
    cookies.filter_map(|cookie| Some((cookie.name().strip_prefix(prefix(app))?.to_owned(), cookie.value().to_owned())))
}

/// The name as a browser has it.
pub fn full_name(app: &App, name: &str) -> String {
    format!("{}{name}", prefix(app))
}

/// `Lax`, because the browser comes back from Mappy by a link or a redirect.
fn build(app: &App, name: &str, value: String) -> CookieBuilder<'static> {
    Cookie::build((full_name(app, name), value))
        .path("/")
        .http_only(true)
        .secure(is_https(app))
        .same_site(SameSite::Lax)
}

/// A browser lets no other host, not even a sibling, set a `__Host-` cookie.
fn prefix(app: &App) -> &'static str {
    if is_https(app) { "__Host-mappy-mcp-" } else { "mappy-mcp-" }
}

fn is_https(app: &App) -> bool {
    app.site.origin.starts_with("https:")
}
