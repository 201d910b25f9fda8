//! What a request to the token or revocation endpoint says, and what a grant type issues.

use axum::http::HeaderMap;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;

use super::{Code, Error, Parameters};
use crate::identity::Caller;

pub const GRANT_TYPES: [&str; 2] = ["authorization_code", "refresh_token"];

pub struct Issued {
    pub caller: Caller,
    pub refresh_token: String,
}

/// The form, and the client that sent it.
pub fn read(headers: &HeaderMap, body: &[u8]) -> Result<(Parameters, Option<String>), Error> {
    let media_type = headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok()?.split(';').next());
    if media_type.is_some_and(|given| !given.trim().eq_ignore_ascii_case("application/x-www-form-urlencoded")) {
        return Err(Code::InvalidRequest.because("The body must be application/x-www-form-urlencoded."));
    }
    let parameters = Parameters::parse(body);
    let client_id = parameters.optional("client_id")?.map(str::to_owned).or_else(|| basic_user(headers));
    Ok((parameters, client_id))
}

/// Some libraries send a public client's id this way, with an empty password.
fn basic_user(headers: &HeaderMap) -> Option<String> {
    let (scheme, encoded) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    let pair =
        String::from_utf8(STANDARD.decode(encoded).ok().filter(|_| scheme.eq_ignore_ascii_case("basic"))?).ok()?;
    Some(percent_decode_str(pair.rsplit_once(':')?.0).decode_utf8().ok()?.into())
}
