//! Authorization codes: each holds a consent until its client redeems it, which works only once.

use std::time::Duration;

use aws_lc_rs::digest::{SHA256, digest};
use base64::Engine;
use serde::{Deserialize, Serialize};
use serde_json::json;
use url::Url;

use super::grants::{self, Grant, RevocationCause};
use super::refresh::Chain;
use super::request::AuthRequest;
use super::token::Issued;
use super::{Code, Error, Parameters, clients};
use crate::app::App;
use crate::audit::{EventKind, OK};
use crate::backend::Account;
use crate::contract::ScopeSet;
use crate::crypto::{BASE64, hash, random_token};
use crate::identity::Principal;
use crate::store::{self, Check, Store, Stored, Transaction};

const KEY_PREFIX: &str = "code:";
const LIFETIME: Duration = Duration::from_secs(2 * 60);
/// A used code is kept this long, so that a replay can be detected.
const SPENT_TTL: Duration = Duration::from_secs(3_600);
const CONSENT_RATE: Check = Check::Rate { limit: 200, window: Duration::from_secs(24 * 3_600) };

#[derive(Serialize, Deserialize)]
struct Consent {
    grant: Grant,
    redirect_uri: Url,
    challenge: String,
    spent: bool,
}

/// A code that its client has not redeemed.
pub(super) struct Waiting {
    key: String,
    consent: Stored<Consent>,
}

pub async fn issue(app: &App, request: &AuthRequest, account: Account, scopes: ScopeSet) -> Result<String, Error> {
    let grant = Grant::new(app, account, &request.client.id, &request.client.name, scopes);
    let grant = Grant { request: Some(request.fingerprint()), ..grant };
    let (caller, redirect_uri, code) = (grant.caller(), request.callback.uri.clone(), random_token());
    let details = json!({"step": "consent", "scope": scopes, "redirect_uri": redirect_uri});
    let consent = Consent { grant, redirect_uri, challenge: request.challenge.clone(), spent: false };
    let list_key = list_key(caller.principal);
    loop {
        let list = app.store.load(&list_key).await?;
        let waiting = load_listed(&*app.store, list.as_ref()).await?;
        let keys: Vec<String> = waiting.into_iter().map(|code| code.key).chain([key(&code)]).collect();
        let transaction = Transaction::new()
            .check("codes", &list_key, Check::unchanged(list.as_ref()))
            .check("consents", format!("rate:consents:{}", caller.principal), CONSENT_RATE)
            .put(key(&code), &consent, LIFETIME)
            .put(&list_key, &keys, LIFETIME)
            .audit(&app.audit.event(EventKind::Authorization, OK).by(&caller).details(details.clone()));
        match app.store.apply(&transaction).await? {
            Ok(()) => return Ok(code),
            Err(refusal) if refusal.cause == store::RefusalCause::Conflict => {}
            Err(refusal) => {
                return Err(
                    Code::RateLimited(refusal.retry_after).because("This account has connected too often today.")
                );
            }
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
        // These come first: someone who has only seen the code must not be able to revoke the grant with it.
        consent.check(client_id, redirect_uri, verifier)?;
        if consent.spent {
            grants::revoke(&*app.store, &app.audit, &consent.grant, RevocationCause::CodeReplayed).await?;
            return Err(Code::InvalidGrant.because("The code has been used, and its tokens are now revoked."));
        }
        let (chain, refresh_token) = Chain::begin(consent.grant.id);
        let grant = Grant { chain: Some(chain), ..consent.grant.clone() };
        let transaction = Transaction::new()
            .check("code", &key, Check::Holds(stored.raw))
            .put(&key, &Consent { spent: true, ..consent }, SPENT_TTL)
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

impl Waiting {
    pub fn grant(&self) -> &Grant {
        &self.consent.value.grant
    }

    /// Refused if the code has been redeemed meanwhile.
    pub fn removal(&self) -> Transaction {
        Transaction::new().check("code", &self.key, Check::Holds(self.consent.raw.clone())).delete(&self.key)
    }
}

pub(super) async fn waiting_for(store: &(dyn Store + 'static), principal: Principal) -> store::Result<Vec<Waiting>> {
    load_listed(store, store.load(&list_key(principal)).await?.as_ref()).await
}

pub(super) async fn all_waiting(store: &dyn Store) -> store::Result<Vec<Waiting>> {
    unspent(store.scan(KEY_PREFIX).await?)
}

async fn load_listed(store: &dyn Store, list: Option<&Stored<Vec<String>>>) -> store::Result<Vec<Waiting>> {
    let Some(Stored { value: keys, .. }) = list else { return Ok(Vec::new()) };
    let records = store.get(&keys.iter().map(String::as_str).collect::<Vec<_>>()).await?;
    unspent(keys.iter().zip(records).filter_map(|(key, record)| Some((key.clone(), record?))))
}

fn unspent(records: impl IntoIterator<Item = (String, String)>) -> store::Result<Vec<Waiting>> {
    let codes = records.into_iter().map(|(key, record)| Ok(Waiting { key, consent: Stored::parse(record)? }));
    codes.filter(|code| !matches!(code, Ok(code) if code.consent.value.spent)).collect()
}

fn key(code: &str) -> String {
    format!("{KEY_PREFIX}{}", hash(&[code.as_bytes()]))
}

fn list_key(principal: Principal) -> String {
    format!("codes:{principal}")
}
