//! Refresh tokens, which rotate.
//!
//! A token is `grant.family.generation.tag`. The family is a secret that only the client holds, and the store has its
//! hash; the tag is a hash of it with a salt that only the store holds. So neither side alone can make a token, a
//! repeated refresh can be given the same successor, and a token of any age is recognised from one small record.

use std::time::Duration;

use aws_lc_rs::constant_time::verify_slices_are_equal;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::grants::{self, Cause, Grant};
use super::token::Issued;
use super::{Code, Error, Parameters, clients, scopes};
use crate::app::App;
use crate::backend::Account;
use crate::contract::ErrorCode;
use crate::crypto::{hash, random_token};
use crate::identity::{Caller, GrantId};
use crate::store::{self, Check, Stored, Transaction};

/// How long a token still works after its successor's first use. Clients send one token twice, over a minute apart.
const GRACE: Duration = Duration::from_secs(2 * 60);
const REFRESHES_A_MINUTE: Check = Check::Rate { limit: 120, window: Duration::from_secs(60) };

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Chain {
    family_hash: String,
    salt: String,
    /// The generation that has not been used yet.
    newest: u64,
    /// When the generations before it were first used, latest first, as far back as the grace reaches.
    first_uses: Vec<Timestamp>,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    text: &'a str,
    grant: GrantId,
    family: &'a str,
    generation: u64,
}

impl Chain {
    /// With its first token.
    pub fn begin(grant: GrantId) -> (Self, String) {
        let family = random_token();
        let chain =
            Self { family_hash: hash(&[family.as_bytes()]), salt: random_token(), newest: 0, first_uses: Vec::new() };
        let token = chain.token(grant, &family, 0);
        (chain, token)
    }

    fn token(&self, grant: GrantId, family: &str, generation: u64) -> String {
        let tag = hash(&[self.salt.as_bytes(), family.as_bytes(), &generation.to_be_bytes()]);
        format!("{grant}.{family}.{generation}.{tag}")
    }

    fn has_issued(&self, token: Token) -> bool {
        let genuine = self.token(token.grant, token.family, token.generation);
        verify_slices_are_equal(genuine.as_bytes(), token.text.as_bytes()).is_ok()
            && hash(&[token.family.as_bytes()]) == self.family_hash
            && token.generation <= self.newest
    }

    fn is_superseded(&self, token: Token, now: Timestamp) -> bool {
        let Some(place) = (self.newest - token.generation).checked_sub(2) else { return false };
        self.first_uses.get(place as usize).is_none_or(|successor_used| now >= *successor_used + GRACE)
    }

    fn advanced(&self, now: Timestamp) -> Self {
        let recent = self.first_uses.iter().copied().take_while(|used| now < *used + GRACE);
        Self { newest: self.newest + 1, first_uses: [now].into_iter().chain(recent).collect(), ..self.clone() }
    }
}

impl<'a> Token<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut parts = text.split('.');
        Some(Self {
            text,
            grant: parts.next()?.parse().ok()?,
            family: parts.next()?,
            generation: parts.next()?.parse().ok()?,
        })
    }

    /// The live grant that issued this token, however long ago.
    pub async fn grant(self, app: &App) -> store::Result<Option<(Stored<Grant>, Chain)>> {
        let Some(grant) = app.store.load::<Grant>(&self.grant.key()).await? else { return Ok(None) };
        Ok(grant.value.chain.clone().filter(|chain| chain.has_issued(self)).map(|chain| (grant, chain)))
    }
}

pub(super) async fn redeem(app: &App, client_id: Option<&str>, parameters: &Parameters) -> Result<Issued, Error> {
    let token = Token::parse(parameters.required("refresh_token")?).ok_or_else(dead)?;
    let asked = scopes::asked(parameters)?;
    let (Stored { value: grant, .. }, chain) = token.grant(app).await?.ok_or_else(dead)?;
    if client_id.is_some_and(|id| id != grant.client_id) {
        return Err(Code::InvalidGrant.because("The refresh token was issued to another client."));
    }
    if chain.is_superseded(token, app.clock.now()) {
        grants::revoke(&*app.store, &app.audit, &grant, Cause::RefreshTokenReused).await?;
        return Err(Code::InvalidGrant.because("The refresh token was replaced, so its connection is now revoked."));
    }
    if !grant.scopes.covers(asked) {
        return Err(Code::InvalidScope.because("scope asks for more than was granted. Authorize again for that."));
    }
    let account = current_account(app, &grant).await?;
    let caller = Caller { scopes: if asked.is_empty() { grant.scopes } else { asked }, ..grant.caller() };
    loop {
        let (stored, chain) = token.grant(app).await?.ok_or_else(dead)?;
        let now = app.clock.now();
        // A repeat is durable too: it may overtake the rotation whose successor it hands out.
        let mut transaction = Transaction::new()
            .check("grant", grant.id.key(), Check::Holds(stored.raw))
            .audit(&grants::issued(app, &caller, "refresh_token"))
            .durable();
        if token.generation == chain.newest {
            let renewed =
                Grant { account: account.clone(), renewed: now, chain: Some(chain.advanced(now)), ..stored.value };
            transaction = transaction.and(grants::renewal(&renewed)).and(clients::keep(&grant.client_id));
        }
        if app.store.commit(transaction).await? {
            return Ok(Issued { caller, refresh_token: chain.token(token.grant, token.family, token.generation + 1) });
        }
    }
}

/// Only Mappy's own word ends a connection. An outage costs nobody theirs.
async fn current_account(app: &App, grant: &Grant) -> Result<Account, Error> {
    let allowance = Transaction::new().check("refreshes", format!("rate:refreshes:{}", grant.id), REFRESHES_A_MINUTE);
    if let Err(refusal) = app.store.apply(allowance).await? {
        app.metrics.limit_hit(refusal.check);
        return Err(
            Code::RateLimited(refusal.retry_after).because("Too many refreshes. An access token lasts an hour.")
        );
    }
    match app.backend.account(grant.account.principal()).await {
        Ok(account) => Ok(account),
        Err(error) if error.code == ErrorCode::AccountGone => {
            grants::revoke(&*app.store, &app.audit, grant, Cause::AccountGone).await?;
            Err(Code::InvalidGrant.because("The Mappy account no longer exists."))
        }
        Err(error) => {
            tracing::warn!(%error, "Mappy did not confirm an account, so its refresh must wait");
            Err(Code::Unavailable
                .because("Mappy is not answering. The refresh token is still good; try again shortly."))
        }
    }
}

fn dead() -> Error {
    Code::InvalidGrant.because("The refresh token is unknown, expired or revoked. Connect again.")
}
