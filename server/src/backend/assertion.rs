//! The short-lived token that tells Mappy who is asking. The client's own token never goes there.

use jiff::Timestamp;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use serde::Serialize;

use super::request::{Request, Sender};
use crate::contract::ScopeSet;
use crate::crypto::Secret;
use crate::identity::RequestId;

const LIFETIME_SECONDS: i64 = 60;

#[derive(Serialize)]
struct Claims<'a> {
    iss: &'static str,
    aud: &'static str,
    sub: String,
    scope: ScopeSet,
    client_id: &'a str,
    jti: RequestId,
    htm: &'a str,
    htu: &'a str,
    iat: i64,
    exp: i64,
}

pub struct Signer(EncodingKey);

impl Signer {
    pub fn new(secret: &Secret) -> jsonwebtoken::errors::Result<Self> {
        EncodingKey::from_secret(secret.expose().as_bytes()).map(Self)
    }

    pub fn sign(&self, request: &Request<'_>, now: Timestamp) -> String {
        let (sub, scope, client_id) = match request.sender {
            Sender::Caller(caller) => (caller.principal.to_string(), caller.scopes, caller.client_id.as_str()),
            Sender::Service => ("service".to_owned(), ScopeSet::default(), "mappy-mcp"),
        };
        let method = request.method();
        let claims = Claims {
            iss: "mappy-mcp",
            aud: "mappy-api",
            sub,
            scope,
            client_id,
            jti: request.trace.request_id,
            htm: method.as_str(),
            htu: &request.path,
            iat: now.as_second(),
            exp: now.as_second() + LIFETIME_SECONDS,
        };
        jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims, &self.0).expect("HS256 signs any claims")
    }
}
