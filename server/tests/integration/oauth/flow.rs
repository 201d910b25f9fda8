//! An OAuth client, step by step.

use serde_json::{Value, json};

use super::browser::{Browser, query};
use crate::harness::{Response, World, http};

/// RFC 7636's own example.
pub const VERIFIER: &str = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
pub const CHALLENGE: &str = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";
pub const REDIRECT: &str = "http://127.0.0.1:1/callback";
pub const STATE: &str = "a b&c=d/状態";

/// Parameters to add or replace. An empty value leaves one out.
pub type Changes<'a> = &'a [(&'a str, &'a str)];

pub struct Flow<'a> {
    pub world: &'a World,
    pub client_id: String,
}

#[derive(Clone, Debug)]
pub struct Tokens {
    pub access: String,
    pub refresh: String,
    pub scope: String,
}

pub async fn register(world: &World, metadata: Value) -> Response {
    Response::of(http().post(format!("{}/oauth/register", world.url)).json(&metadata)).await
}

pub async fn call_at(origin: &str, token: &str) -> Response {
    let call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "account_get"}});
    Response::of(http().post(format!("{origin}/mcp")).bearer_auth(token).json(&call)).await
}

/// Whether a call with the token succeeds. Every replica must agree.
pub async fn works(world: &World, token: &str) -> bool {
    let mut statuses = Vec::new();
    for replica in &world.replicas {
        statuses.push(call_at(&replica.url, token).await.status.as_u16());
    }
    statuses.dedup();
    assert!(matches!(statuses[..], [200 | 401]), "{statuses:?}");
    statuses == [200]
}

/// Why each revoked grant was, by the audit trail.
pub async fn revocations(world: &World) -> Vec<Value> {
    let trail = world.audit_trail().await.into_iter();
    trail.filter(|event| event["kind"] == "token_revoked").map(|event| event["details"]["cause"].clone()).collect()
}

#[track_caller]
pub fn assert_refused(response: &Response, error: &str) {
    assert_eq!((response.status.as_u16(), response.json["error"].as_str()), (400, Some(error)), "{}", response.text);
}

fn encode(usual: Changes, changes: Changes) -> String {
    let kept = usual.iter().filter(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
    let pairs = kept.chain(changes).filter(|(_, value)| !value.is_empty());
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}

impl Tokens {
    #[track_caller]
    pub fn of(response: &Response) -> Self {
        assert_eq!(response.status, 200, "{}", response.text);
        let [access, refresh, scope] =
            ["access_token", "refresh_token", "scope"].map(|name| response.json[name].as_str().unwrap().to_owned());
        Self { access, refresh, scope }
    }
}

impl<'a> Flow<'a> {
    pub async fn register(world: &'a World) -> Self {
        Self::named(world, "Test client").await
    }

    pub async fn named(world: &'a World, name: &str) -> Self {
        let registered = register(world, json!({"client_name": name, "redirect_uris": [REDIRECT]})).await;
        Self::of(world, registered.json["client_id"].as_str().unwrap())
    }

    pub fn of(world: &'a World, client_id: &str) -> Self {
        Self { world, client_id: client_id.to_owned() }
    }

    pub fn authorize_url(&self, changes: Changes) -> String {
        let usual = [
            ("response_type", "code"),
            ("client_id", &self.client_id),
            ("redirect_uri", REDIRECT),
            ("state", STATE),
            ("code_challenge", CHALLENGE),
            ("code_challenge_method", "S256"),
            ("resource", &format!("{}/mcp", self.world.url)),
        ];
        format!("/oauth/authorize?{}", encode(&usual, changes))
    }

    /// The consent page, or whatever comes in its place.
    pub async fn authorize(&self, changes: Changes<'_>) -> Response {
        Browser::new(self.world, "owner").open(&self.authorize_url(changes)).await
    }

    /// The answer to the consent form.
    pub async fn allow(&self, login: &str, changes: Changes<'_>, choices: Changes<'_>) -> Response {
        let mut browser = Browser::new(self.world, login);
        let page = browser.open(&self.authorize_url(changes)).await;
        browser.submit(&page, &[choices, &[("decision", "allow")]].concat()).await
    }

    pub async fn code(&self) -> String {
        query(self.allow("owner", &[], &[]).await.header("location"))["code"].clone()
    }

    pub async fn connect(&self) -> Tokens {
        self.connect_with("owner", &[], &[]).await
    }

    pub async fn connect_with(&self, login: &str, changes: Changes<'_>, choices: Changes<'_>) -> Tokens {
        let answer = query(self.allow(login, changes, choices).await.header("location"));
        Tokens::of(&self.exchange(&answer["code"], changes).await)
    }

    pub async fn exchange(&self, code: &str, changes: Changes<'_>) -> Response {
        let usual = [
            ("grant_type", "authorization_code"),
            ("code", code),
            ("code_verifier", VERIFIER),
            ("redirect_uri", REDIRECT),
        ];
        self.post("token", &usual, changes).await
    }

    pub async fn refresh(&self, token: &str, changes: Changes<'_>) -> Response {
        self.post("token", &[("grant_type", "refresh_token"), ("refresh_token", token)], changes).await
    }

    pub async fn refreshed(&self, tokens: &Tokens) -> Tokens {
        Tokens::of(&self.refresh(&tokens.refresh, &[]).await)
    }

    pub async fn revoke(&self, token: &str) -> Response {
        self.post("revoke", &[("token", token)], &[]).await
    }

    async fn post(&self, endpoint: &str, usual: Changes<'_>, changes: Changes<'_>) -> Response {
        let body = encode(&[usual, &[("client_id", &self.client_id)]].concat(), changes);
        let request = http().post(format!("{}/oauth/{endpoint}", self.world.url));
        Response::of(request.header("content-type", "application/x-www-form-urlencoded; charset=UTF-8").body(body))
            .await
    }
}
