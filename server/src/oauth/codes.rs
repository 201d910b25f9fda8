//! Authorization codes: a consent that waits for its client to collect it, once.

use std::time::Duration;

use aws_lc_rs::digest::{SHA256, digest};
use base64::Engine;
use serde::{Deserialize, Serialize};
use serde_json::json;
use url::Url;

use super::grants::{self, Cause, Grant};
use super::refresh::Chain;
use super::request::Request;
use super::token::Issued;
use super::{Code, Error, Parameters, clients};
use crate::app::App;
use crate::audit::{Kind, OK};
use crate::backend::Account;
use crate::contract::ScopeSet;
use crate::crypto::{BASE64, hash, random_token};
use crate::store::{Check, Transaction};

const LIFETIME: Duration = Duration::from_secs(2 * 60);
/// So that a replay is known for what it is.
const KEPT_ONCE_SPENT: Duration = Duration::from_secs(3_600);
const CONSENTS_A_DAY: Check = Check::Rate { limit: 200, window: Duration::from_secs(24 * 3_600) };

#[derive(Serialize, Deserialize)]
struct Consent {
    grant: Grant,
    redirect_uri: Url,
    challenge: String,
    spent: bool,
}

pub async fn issue(app: &App, request: &Request, account: Account, scopes: ScopeSet) -> Result<String, Error> {
    let grant = Grant::new(app, account, &request.client.id, &request.client.name, scopes);
    let (caller, redirect_uri, code) = (grant.caller(), request.callback.uri.clone(), random_token());
    let details = json!({"step": "consent", "scope": scopes, "redirect_uri": redirect_uri});
    let consent = Consent { grant, redirect_uri, challenge: request.challenge.clone(), spent: false };
    let transaction = Transaction::new()
        .check("consents", format!("rate:consents:{}", caller.principal), CONSENTS_A_DAY)
        .put(key(&code), &consent, LIFETIME)
        .audit(&app.audit.event(Kind::Authorization, OK).by(&caller).details(details));
    match app.store.apply(transaction).await? {
        Ok(()) => Ok(code),
        Err(refusal) => {
            Err(Code::RateLimited(refusal.retry_after).because("This account has connected too often today."))
        }
    }
}

pub(super) async fn redeem(app: &App, client_id: &str, parameters: &Parameters) -> Result<Issued, Error> {
    let (key, verifier) = (key(parameters.required("code")?), parameters.required("code_verifier")?);
    let redirect_uri = parameters.optional("redirect_uri")?;
    loop {
        let stored = app.store.load::<Consent>(&key).await?;
        let stored = stored.ok_or_else(|| Code::InvalidGrant.because("The code is unknown or has expired."))?;
        let consent = stored.value;
        // These come first: someone who has only seen the code must not be able to end the connection with it.
        consent.check(client_id, redirect_uri, verifier)?;
        if consent.spent {
            grants::revoke(&*app.store, &app.audit, &consent.grant, Cause::CodeReplayed).await?;
            return Err(Code::InvalidGrant.because("The code has been used, and its tokens are now revoked."));
        }
        let (chain, refresh_token) = Chain::begin(consent.grant.id);
        let grant = Grant { chain: Some(chain), ..consent.grant.clone() };
        let transaction = Transaction::new()
            .check("code", &key, Check::Holds(stored.raw))
            .put(&key, &Consent { spent: true, ..consent }, KEPT_ONCE_SPENT)
            .and(clients::keep(client_id));
        if app.store.commit(transaction.and(grants::opening(app, &grant).await?)).await? {
            return Ok(Issued { caller: grant.caller(), refresh_token });
        }
    }
}

impl Consent {
    fn check(&self, client_id: &str, redirect_uri: Option<&str>, verifier: &str) -> Result<(), Error> {
        let is_unreserved = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte);
        let cause = if client_id != self.grant.client_id {
            "The code was issued to another client."
        } else if redirect_uri.is_some_and(|uri| Url::parse(uri).as_ref() != Ok(&self.redirect_uri)) {
            "redirect_uri is not that of the authorization request."
        } else if !(43..=128).contains(&verifier.len()) || !verifier.bytes().all(is_unreserved) {
            "code_verifier must be 43 to 128 unreserved characters."
        } else if BASE64.encode(digest(&SHA256, verifier.as_bytes())) != self.challenge {
            "code_verifier does not match code_challenge."
        } else {
            return Ok(());
        };
        Err(Code::InvalidGrant.because(cause))
    }
}

fn key(code: &str) -> String {
    format!("code:{}", hash(&[code.as_bytes()]))
}
