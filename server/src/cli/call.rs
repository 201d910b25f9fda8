//! `mappy-mcp call`: the smallest MCP client.

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::Args;
use reqwest::{Client, StatusCode};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use url::Url;

use super::printable;
use crate::crypto::Secret;

#[derive(Args)]
#[command(after_help = "The result is printed as JSON. A tool's error is printed the same way, with exit code 1.\n\n\
    Examples:\n  mappy-mcp call location.list '{\"q\": \"渋谷\"}' --as owner\n  \
    mappy-mcp call review.list - --url https://mcp.example.com/mcp < arguments.json")]
pub struct CallCommand {
    /// The tool, as location.list or location_list
    tool: String,

    /// Its arguments as a JSON object, or - to read them from standard input
    #[arg(default_value = "{}")]
    json: String,

    /// One of the demo's logins: owner, manager, store, rival, agency or supervisor
    #[arg(long = "as", env = "MAPPY_MCP_AS", value_name = "LOGIN")]
    login: Option<String>,

    /// An access token, for a server that is not the demo
    #[arg(long, env = "MAPPY_MCP_TOKEN", hide_env_values = true)]
    token: Option<Secret>,

    /// The server
    #[arg(long, env = "MAPPY_MCP_URL", default_value = "http://127.0.0.1:8750/mcp")]
    url: Url,
}

impl CallCommand {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let arguments = if self.json == "-" { std::io::read_to_string(std::io::stdin())? } else { self.json.clone() };
        // Passed on as written, so that the server sees a repeated key too.
        let arguments = RawValue::from_string(arguments.trim_start_matches('\u{feff}').to_owned())
            .context("the arguments are not JSON")?;
        let client = crate::backend::client_for(self.url.as_str()).timeout(Duration::from_secs(60)).build()?;
        let token = match (&self.login, &self.token) {
            (Some(login), _) => self.demo_token(&client, login).await?,
            (None, Some(token)) => token.expose().to_owned(),
            (None, None) => bail!("say who is calling: --as owner for the demo, or --token"),
        };
        let body = format!(
            r#"{{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{{"name":{},"arguments":{arguments}}}}}"#,
            json!(self.tool)
        );
        let request =
            client.post(self.url.clone()).bearer_auth(token).header("content-type", "application/json").body(body);
        let (status, answer) = self.send(request).await?;
        let Some(text) = answer["result"]["content"][0]["text"].as_str() else {
            let why = answer["error"]["message"].as_str().or(answer["error_description"].as_str());
            bail!(
                "{}",
                why.map_or_else(|| format!("{} answered {status}, and not as an MCP server", self.url), printable)
            );
        };
        writeln!(std::io::stdout(), "{:#}", serde_json::from_str::<Value>(text)?)?;
        Ok(if answer["result"]["isError"] == true { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    async fn demo_token(&self, client: &Client, login: &str) -> anyhow::Result<String> {
        let (_, answer) = self.send(client.post(self.url.join("/demo/token")?).json(&json!({"login": login}))).await?;
        match (answer["access_token"].as_str(), answer["error"].as_str()) {
            (Some(token), _) => Ok(token.to_owned()),
            (None, Some(error)) => bail!("{}", printable(error)),
            (None, None) => bail!("{} is not a demo, so --as does not work; use --token", self.url),
        }
    }

    async fn send(&self, request: reqwest::RequestBuilder) -> anyhow::Result<(StatusCode, Value)> {
        let response = request.send().await.map_err(reqwest::Error::without_url);
        let response = response.with_context(|| {
            format!("no answer from {}; start `mappy-mcp demo`, or name another server with --url", self.url)
        })?;
        Ok((response.status(), response.json().await.unwrap_or_default()))
    }
}
