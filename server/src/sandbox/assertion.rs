//! Checks the short-lived assertion that the server signs for each request.

use axum::extract::FromRequestParts;
use axum::http::header;
use axum::http::request::Parts;
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use serde::Deserialize;
use serde_json::json;

use super::Sandbox;
use super::refusal::{Answer, Refusal};
use super::tenancy::Principal;
use crate::contract::{ErrorCode, ScopeSet};

const LIFETIME_SECONDS: i64 = 60;
const CLOCK_SKEW_SECONDS: i64 = 10;

pub struct Verifier {
    key: DecodingKey,
    validation: Validation,
}

#[derive(Deserialize)]
struct Claims {
    sub: String,
    #[serde(default)]
    scope: String,
    client_id: Option<String>,
    htm: String,
    htu: String,
    iat: i64,
    exp: i64,
}

impl Verifier {
    pub fn new(secret: &str) -> anyhow::Result<Self> {
        let mut validation = Validation::new(Algorithm::HS256);
        validation.set_issuer(&["mappy-mcp"]);
        validation.set_audience(&["mappy-api"]);
        validation.set_required_spec_claims(&["iss", "aud"]);
        // The library would go by the system's clock rather than ours.
        validation.validate_exp = false;
        Ok(Self { key: DecodingKey::from_secret(secret.as_bytes())?, validation })
    }
}

fn verified(request: &Parts, sandbox: &Sandbox) -> Option<Claims> {
    let Verifier { key, validation } = &sandbox.0.assertions;
    let token = request.headers.get(header::AUTHORIZATION)?.to_str().ok()?.strip_prefix("Bearer ")?;
    let claims: Claims = jsonwebtoken::decode(token, key, validation).ok()?.claims;
    let now = sandbox.0.config.clock.now().as_second();
    let expiry = claims.exp.min(claims.iat.saturating_add(LIFETIME_SECONDS));
    let current = claims.iat <= now + CLOCK_SKEW_SECONDS && now - CLOCK_SKEW_SECONDS <= expiry;
    (current && claims.htm == request.method.as_str() && claims.htu == request.uri.path()).then_some(claims)
}

/// The server, asking on a person's behalf.
pub struct Caller {
    pub principal: Principal,
    pub client_id: Option<String>,
    pub scopes: ScopeSet,
}

impl Caller {
    pub fn require(&self, scopes: ScopeSet) -> Answer<()> {
        let missing = scopes.without(self.scopes);
        if missing.is_empty() {
            return Ok(());
        }
        Err(Refusal::new(ErrorCode::InsufficientScope, json!({"missing_scopes": missing.names()})))
    }
}

impl FromRequestParts<Sandbox> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, sandbox: &Sandbox) -> Answer<Self> {
        let claims = verified(request, sandbox).ok_or(Refusal::Unauthenticated)?;
        let principal = Principal::parse(&claims.sub).ok_or(Refusal::Unauthenticated)?;
        Ok(Self { principal, client_id: claims.client_id, scopes: ScopeSet::from_names(&claims.scope) })
    }
}

/// The server, asking for itself.
pub struct Service;

impl FromRequestParts<Sandbox> for Service {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, sandbox: &Sandbox) -> Answer<Self> {
        verified(request, sandbox)
            .filter(|claims| claims.sub == "service")
            .map(|_| Self)
            .ok_or(Refusal::Unauthenticated)
    }
}
