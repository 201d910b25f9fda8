//! Access tokens: one-hour JWTs. The gate then checks that their grant is still in the store.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use aws_lc_rs::digest::{SHA256, SHA256_OUTPUT_LEN, digest};
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::clock::Clock;
use crate::contract::ScopeSet;
use crate::identity::{Caller, GrantId, Principal, RequestId};
use crate::live_grants::ScopeChanges;

pub const LIFETIME: Duration = Duration::from_secs(3_600);

/// The cache of verified tokens is cleared when it reaches this size.
const MAX_CACHED_TOKENS: usize = 10_000;

#[derive(Serialize, Deserialize)]
struct Claims {
    iss: String,
    aud: String,
    sub: Principal,
    client_id: String,
    scope: ScopeSet,
    grant: GrantId,
    jti: RequestId,
    iat: i64,
    exp: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invalid {
    Expired,
    /// Malformed, forged, or meant for another server.
    NotOurs,
}

pub struct AccessTokens {
    signing: EncodingKey,
    verifying: Vec<DecodingKey>,
    validation: Validation,
    issuer: String,
    audience: String,
    clock: Clock,
    scope_changes: Arc<ScopeChanges>,
    /// A client sends the same token for an hour, so a verified token is cached under its hash.
    verified: Mutex<HashMap<[u8; SHA256_OUTPUT_LEN], Verified>>,
}

#[derive(Clone)]
struct Verified {
    caller: Arc<Caller>,
    expires: i64,
}

impl AccessTokens {
    pub fn new(app: &App) -> jsonwebtoken::errors::Result<Self> {
        let secrets: Vec<_> = app.keys.sign_with_each("access-token", &[]).collect();
        let mut validation = Validation::new(Algorithm::HS256);
        validation.set_audience(&[&app.site.audience]);
        // Checked below, by our own clock.
        validation.validate_exp = false;
        Ok(Self {
            signing: EncodingKey::from_secret(secrets[0].as_ref())?,
            verifying: secrets
                .iter()
                .map(|secret| DecodingKey::from_secret(secret.as_ref()))
                .collect::<Result<_, _>>()?,
            validation,
            issuer: app.site.origin.clone(),
            audience: app.site.audience.clone(),
            clock: app.clock.clone(),
            scope_changes: app.scope_changes.clone(),
            verified: Mutex::default(),
        })
    }

    pub fn issue(&self, caller: &Caller) -> String {
        let now = self.clock.now();
        let claims = Claims {
            iss: self.issuer.clone(),
            aud: self.audience.clone(),
            sub: caller.principal,
            client_id: caller.client_id.clone(),
            scope: caller.scopes,
            grant: caller.grant,
            jti: RequestId::generate(),
            iat: now.as_second(),
            exp: (now + LIFETIME).as_second(),
        };
        let header = Header { typ: Some("at+jwt".into()), ..Header::new(Algorithm::HS256) };
        jsonwebtoken::encode(&header, &claims, &self.signing).expect("HS256 signs any claims")
    }

    /// Returns the caller with the grant's current scopes, which may differ from those in the token.
    pub fn verify(&self, token: &str) -> Result<Arc<Caller>, Invalid> {
        let hash = digest(&SHA256, token.as_bytes()).as_ref().try_into().expect("SHA-256 has this length");
        let cached = self.verified().get(&hash).cloned();
        let Verified { caller, expires } = cached.map_or_else(|| self.decode(token, hash), Ok)?;
        if self.clock.now().as_second() >= expires {
            return Err(Invalid::Expired);
        }
        let scopes = self.scope_changes.scopes_of(&caller);
        Ok(if scopes == caller.scopes { caller } else { Arc::new(Caller { scopes, ..Caller::clone(&caller) }) })
    }

    fn decode(&self, token: &str, hash: [u8; SHA256_OUTPUT_LEN]) -> Result<Verified, Invalid> {
        let decode = |key| jsonwebtoken::decode::<Claims>(token, key, &self.validation).ok();
        let claims = self.verifying.iter().find_map(decode).ok_or(Invalid::NotOurs)?.claims;
        let Claims { sub: principal, grant, client_id, scope: scopes, exp: expires, .. } = claims;
        let verified = Verified { caller: Arc::new(Caller { principal, grant, client_id, scopes }), expires };
        let mut cached = self.verified();
        if cached.len() >= MAX_CACHED_TOKENS {
            cached.clear();
        }
        cached.insert(hash, verified.clone());
        Ok(verified)
    }

    fn verified(&self) -> MutexGuard<'_, HashMap<[u8; SHA256_OUTPUT_LEN], Verified>> {
        self.verified.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
