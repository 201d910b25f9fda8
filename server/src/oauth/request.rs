//! An authorization request. It travels in the browser's URL and is checked anew at every step, so nothing is stored
//! for someone who has not signed in.

use base64::Engine;
use url::Url;

use super::clients::{self, Client};
use super::{Code, Error, Parameters, redirects, resource, scopes};
use crate::app::App;
use crate::contract::ScopeSet;
use crate::crypto::{BASE64, hash};
use crate::identity::ClientAddress;

/// The query is kept in a cookie while the person signs in, so it must fit in one.
pub const MAX_QUERY_BYTES: usize = 2_700;

pub struct AuthRequest {
    pub client: Client,
    pub callback: Callback,
    /// Empty if the client named none.
    pub scopes: ScopeSet,
    pub(super) challenge: String,
}

/// A redirect URI that is both the client's and allowed.
pub struct Callback {
    pub uri: Url,
    /// The client's own spelling, which is what its registration has.
    written: String,
    state: Option<String>,
    issuer: String,
}

pub enum Refused {
    /// The client or its redirect URI is not verified, so the error is shown on a page.
    Here(Error),
    /// The error is sent to the client, by a redirect to this URL.
    Back(String),
}

impl AuthRequest {
    pub async fn read(app: &App, query: &str, from: ClientAddress) -> Result<Self, Refused> {
        let parameters = Parameters::parse(query.as_bytes());
        let (client, callback) = match identify(app, &parameters, from).await {
            Ok(identified) => identified,
            Err(error) => return Err(Refused::Here(error.counted(app, "authorize").await)),
        };
        match terms(app, &parameters) {
            Ok((scopes, challenge)) => {
                let request = Self { client, callback, scopes, challenge };
                if request.query().len() <= MAX_QUERY_BYTES {
                    return Ok(request);
                }
                Err(request.callback.refuse(app, Code::InvalidRequest.because("state is too long.")).await)
            }
            Err(error) => Err(callback.refuse(app, error).await),
        }
    }

    /// Identifies this request: it stays the same if the person comes back, and differs for the client's next one.
    pub fn fingerprint(&self) -> String {
        hash(&[self.query().as_bytes()])
    }

    /// The request as a query string, without the parameters that the server ignores.
    pub fn query(&self) -> String {
        let names = (!self.scopes.is_empty()).then(|| self.scopes.to_string());
        form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("response_type", "code"), ("client_id", &self.client.id)])
            .extend_pairs([("code_challenge_method", "S256"), ("code_challenge", &self.challenge)])
            .append_pair("redirect_uri", &self.callback.written)
            .extend_pairs(names.map(|names| ("scope", names)))
            .extend_pairs(self.callback.state.as_ref().map(|state| ("state", state)))
            .finish()
    }
}

async fn identify(app: &App, parameters: &Parameters, from: ClientAddress) -> Result<(Client, Callback), Error> {
    let client = clients::find(app, parameters.required("client_id")?, from).await?;
    let written = match (parameters.optional("redirect_uri")?, client.redirect_uris.as_slice()) {
        (None, [only]) => only,
        _ => parameters.required("redirect_uri")?,
    };
    if !client.redirect_uris.iter().any(|own| redirects::fits(own, written)) {
        return Err(Code::InvalidRedirectUri.because("redirect_uri is not one of this client's."));
    }
    let uri = redirects::allowed(&app.settings.oauth, written)
        .ok_or_else(|| Code::InvalidRedirectUri.because("redirect_uri is not allowed. See MAPPY_MCP_REDIRECT_URIS."))?;
    let state = parameters.all("state").next().map(str::to_owned);
    let callback = Callback { uri, written: written.to_owned(), state, issuer: app.site.origin.clone() };
    Ok((client, callback))
}

fn terms(app: &App, parameters: &Parameters) -> Result<(ScopeSet, String), Error> {
    parameters.optional("state")?;
    if parameters.required("response_type")? != "code" {
        return Err(Code::UnsupportedResponseType.because("response_type must be code."));
    }
    let challenge = parameters.required("code_challenge")?;
    if parameters.optional("code_challenge_method")? != Some("S256") {
        return Err(Code::InvalidRequest.because("code_challenge_method must be S256."));
    }
    if !BASE64.decode(challenge).is_ok_and(|digest| digest.len() == 32) {
        return Err(Code::InvalidRequest.because("code_challenge must be a SHA-256 digest in unpadded base64url."));
    }
    resource::check(&app.site, parameters)?;
    Ok((scopes::asked(parameters)?, challenge.to_owned()))
}

impl Callback {
    pub fn with_code(&self, code: &str) -> String {
        self.with(&[("code", code)])
    }

    pub fn with_error(&self, error: &Error) -> String {
        self.with(&[("error", error.code.name()), ("error_description", &error.description)])
    }

    async fn refuse(&self, app: &App, error: Error) -> Refused {
        Refused::Back(self.with_error(&error.counted(app, "authorize").await))
    }

    fn with(&self, answer: &[(&str, &str)]) -> String {
        let (mut url, state) = (self.uri.clone(), self.state.as_ref().map(|state| ("state", state)));
        url.query_pairs_mut().extend_pairs(answer).extend_pairs(state).append_pair("iss", &self.issuer);
        url.into()
    }
}
