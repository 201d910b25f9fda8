//! Connects as a person and their client do: registration, the sandbox's sign-in, consent, and the token endpoint.

use std::cell::RefCell;

use anyhow::{Context, Result, ensure};
use aws_lc_rs::digest;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use reqwest::{RequestBuilder, Url};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Bench;
use crate::client::{Client, http, timed};
use crate::load::Sample;

/// Never visited: the code is read from the redirect.
const CALLBACK: &str = "http://127.0.0.1/callback";
const VERIFIER: &str = "a-code-verifier-of-forty-three-or-more-characters";

pub struct Connection {
    pub client: Client,
    /// The cookies of the person's browser, as a header.
    pub cookies: String,
    token_url: String,
    client_id: String,
    refresh_token: RefCell<String>,
}

#[derive(Deserialize)]
struct Tokens {
    access_token: String,
    refresh_token: String,
}

#[derive(Default)]
struct Browser {
    cookies: Vec<String>,
}

impl Browser {
    /// Gives where the answer redirects to.
    async fn send(&mut self, request: RequestBuilder) -> Result<Url> {
        let response = request.header("cookie", self.cookies.join("; ")).send().await?;
        for line in response.headers().get_all("set-cookie") {
            self.cookies.extend(line.to_str()?.split(';').next().map(str::to_owned));
        }
        let next = response.headers().get("location");
        let next = next.with_context(|| format!("{} answered {}", response.url(), response.status()))?;
        Ok(response.url().join(next.to_str()?)?)
    }
}

fn parameter(url: &Url, name: &str) -> Result<String> {
    Ok(url.query_pairs().find(|(key, _)| key == name).with_context(|| format!("{url} has no {name}"))?.1.into())
}

pub fn form_token(page: &str) -> Result<&str> {
    page.split(r#"name="form_token" value=""#)
        .nth(1)
        .and_then(|rest| rest.split('"').next())
        .context("the page has no form")
}

pub async fn connect(bench: &Bench, origin: &str, login: &str) -> Result<Connection> {
    let (http, mut browser) = (http()?, Browser::default());
    let metadata = json!({"client_name": "bench", "redirect_uris": [CALLBACK]});
    let registered: Value = http.post(format!("{origin}/oauth/register")).json(&metadata).send().await?.json().await?;
    let client_id = registered["client_id"].as_str().context("the client was not registered")?.to_owned();
    let client = [("client_id", client_id.as_str()), ("redirect_uri", CALLBACK)];

    let challenge = URL_SAFE_NO_PAD.encode(digest::digest(&digest::SHA256, VERIFIER.as_bytes()));
    let asked = [("response_type", "code"), ("code_challenge", &challenge), ("code_challenge_method", "S256")];
    let hand_off = browser.send(http.get(format!("{origin}/oauth/authorize")).query(&client).query(&asked)).await?;
    let sign_in = browser.send(http.get(hand_off)).await?;
    let choice = [("login", login), ("state", &parameter(&sign_in, "state")?)];
    let back = browser.send(http.post(sign_in).form(&choice)).await?;
    let consent = browser.send(http.get(back)).await?;
    let page = http.get(consent.clone()).header("cookie", browser.cookies.join("; ")).send().await?.text().await?;
    let scopes = bench.all_scopes();
    let mut form = vec![("form_token", form_token(&page)?), ("decision", "allow")];
    form.extend(scopes.split(' ').map(|scope| ("scope", scope)));
    let code = parameter(&browser.send(http.post(consent).form(&form)).await?, "code")?;

    let token_url = format!("{origin}/oauth/token");
    let grant = [("grant_type", "authorization_code"), ("code", &code), ("code_verifier", VERIFIER)];
    let (_, tokens) = timed(http.post(&token_url).form(&[&client[..], &grant].concat())).await?;
    let Tokens { access_token, refresh_token } = serde_json::from_slice(&tokens)?;
    let client = Client { http, url: format!("{origin}/mcp"), token: access_token, modern: bench.options.modern };
    Ok(Connection {
        client,
        cookies: browser.cookies.join("; "),
        token_url,
        client_id,
        refresh_token: refresh_token.into(),
    })
}

impl Connection {
    pub async fn refresh(&self) -> Result<Sample> {
        let old = self.refresh_token.take();
        let form = [("grant_type", "refresh_token"), ("client_id", &self.client_id), ("refresh_token", &old)];
        let (sample, tokens) = timed(self.client.http.post(&self.token_url).form(&form)).await?;
        let Tokens { refresh_token, .. } = serde_json::from_slice(&tokens)?;
        ensure!(refresh_token != old, "the refresh token did not rotate");
        self.refresh_token.replace(refresh_token);
        Ok(sample)
    }
}
