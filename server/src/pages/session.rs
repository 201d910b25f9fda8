//! Who is signed in to these pages, and proof that a form came from one of them.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use base64::Engine;
use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::cookies::{self, SetCookie};
use super::notice::Notice;
use super::sign_in;
use crate::app::App;
use crate::audit::Kind;
use crate::backend::Account;
use crate::crypto::{BASE64, random_token};
use crate::oauth::Parameters;

const COOKIE: &str = "session";
const FORM_PURPOSE: &str = "form";
/// Short, because signing out of Mappy does not end it. While Mappy's own lasts, renewing it is only a redirect.
const LIFETIME: Duration = Duration::from_secs(30 * 60);

#[derive(Serialize, Deserialize)]
struct Session {
    account: Account,
    nonce: String,
}

/// A signed-in person at a page. Anyone else is sent to sign in, and then back.
pub struct Visit {
    pub account: Account,
    /// The page's path and query, to which its forms post.
    pub here: String,
    /// Good only in this browser, and only for this page.
    pub form_token: String,
}

/// A form that this page gave to this browser.
pub struct Submission {
    pub visit: Visit,
    fields: Parameters,
}

/// Signing in again as the same person leaves the forms in their other tabs working.
pub fn begin(app: &App, headers: &HeaderMap, account: Account) -> SetCookie {
    let earlier =
        cookies::get::<Session>(app, headers, COOKIE).filter(|old| old.account.principal() == account.principal());
    let nonce = earlier.map_or_else(random_token, |earlier| earlier.nonce);
    cookies::set(app, COOKIE, &Session { account, nonce }, LIFETIME)
}

pub fn end(app: &App) -> SetCookie {
    cookies::clear(app, COOKIE)
}

fn page_of(uri: &Uri) -> String {
    uri.path_and_query().map_or("/", |page| page.as_str()).to_owned()
}

impl Session {
    fn visit(self, app: &App, here: String) -> Visit {
        let form_token = BASE64.encode(app.keys.sign(FORM_PURPOSE, &[self.nonce.as_bytes(), here.as_bytes()]));
        Visit { account: self.account, here, form_token }
    }

    fn gave(&self, app: &App, here: &str, fields: &Parameters) -> bool {
        let token = fields.all("form_token").next().and_then(|token| BASE64.decode(token).ok());
        token.is_some_and(|token| app.keys.verify(FORM_PURPOSE, &[self.nonce.as_bytes(), here.as_bytes()], &token))
    }
}

impl Visit {
    /// Asks Mappy anew who is signed in, and comes back here.
    pub fn sign_in_again(&self) -> String {
        sign_in::link(&self.here)
    }
}

impl Submission {
    pub fn values(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.fields.all(name)
    }

    pub fn has(&self, name: &'static str, value: &str) -> bool {
        self.values(name).any(|given| given == value)
    }
}

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = Redirect;

    async fn from_request_parts(head: &mut Parts, app: &Arc<App>) -> Result<Self, Redirect> {
        let here = page_of(&head.uri);
        match cookies::get::<Session>(app, &head.headers, COOKIE) {
            Some(session) => Ok(session.visit(app, here)),
            None => Err(sign_in::redirect(app, &here)),
        }
    }
}

impl FromRequest<Arc<App>> for Submission {
    type Rejection = Response;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Response> {
        let (session, here) = (cookies::get::<Session>(app, request.headers(), COOKIE), page_of(request.uri()));
        let fields = Parameters::parse(&Bytes::from_request(request, app).await.map_err(IntoResponse::into_response)?);
        match session.filter(|session| session.gave(app, &here, &fields)) {
            Some(session) => Ok(Self { visit: session.visit(app, here), fields }),
            None => {
                app.audit.count(app.audit.event(Kind::Authorization, "FORM_REFUSED")).await;
                Err(Notice::stale_form(here).into_response())
            }
        }
    }
}
