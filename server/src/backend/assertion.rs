//! The short-lived token that tells Mappy who is asking. The client's own token never goes there.

use aws_lc_rs::hmac;
use base64::Engine;
use jiff::Timestamp;
use serde::Serialize;

use super::{Request, Sender};
use crate::contract::ScopeSet;
use crate::crypto::{BASE64, Secret};
use crate::identity::RequestId;

const LIFETIME_SECONDS: i64 = 60;
const SCHEME: &str = "Bearer ";
/// Room for the claims with every scope.
const USUAL_BYTES: usize = 768;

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

/// Keeps the encoded header and the prepared key, which a JWT library would work out again for each token.
pub struct Signer {
    header: String,
    key: hmac::Key,
}

impl Signer {
    pub fn new(secret: &Secret) -> Self {
        let key = hmac::Key::new(hmac::HMAC_SHA256, secret.expose().as_bytes());
        Self { header: BASE64.encode(r#"{"typ":"JWT","alg":"HS256"}"#), key }
    }

    /// The value of the `Authorization` header.
    pub fn authorization(&self, request: &Request<'_>, now: Timestamp) -> String {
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
        let mut json = Vec::with_capacity(USUAL_BYTES);
        serde_json::to_writer(&mut json, &claims).expect("claims have only string keys");
        let mut value = String::with_capacity(2 * USUAL_BYTES);
        value.extend([SCHEME, &self.header, "."]);
        BASE64.encode_string(json, &mut value);
        let signature = hmac::sign(&self.key, &value.as_bytes()[SCHEME.len()..]);
        value.push('.');
        BASE64.encode_string(signature, &mut value);
        value
    }
}
