//! Access tokens: one-hour JWTs. The gate then checks that their grant is still in the store.

use std::time::Duration;

use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::clock::Clock;
use crate::contract::ScopeSet;
use crate::identity::{Caller, GrantId, Principal, RequestId};

pub const LIFETIME: Duration = Duration::from_secs(3_600);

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

    pub fn verify(&self, token: &str) -> Result<Caller, Invalid> {
        let decode = |key| jsonwebtoken::decode::<Claims>(token, key, &self.validation).ok();
        let claims = self.verifying.iter().find_map(decode).ok_or(Invalid::NotOurs)?.claims;
        if self.clock.now().as_second() >= claims.exp {
            return Err(Invalid::Expired);
        }
        Ok(Caller { principal: claims.sub, grant: claims.grant, client_id: claims.client_id, scopes: claims.scope })
    }
}
