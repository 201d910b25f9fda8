//! An MCP client that reads just enough of an answer to check it.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use axum::body::Bytes;
use reqwest::{RequestBuilder, redirect};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::load::Sample;

pub fn http() -> Result<reqwest::Client> {
    let client = reqwest::Client::builder().no_proxy().redirect(redirect::Policy::none());
    Ok(client.timeout(Duration::from_secs(60)).build()?)
}

/// The body of an answer that must be a success.
pub async fn timed(request: RequestBuilder) -> Result<(Sample, Bytes)> {
    let started = Instant::now();
    let response = request.send().await?;
    checked(response.status(), response.bytes().await?, started)
}

pub fn checked(status: reqwest::StatusCode, body: Bytes, started: Instant) -> Result<(Sample, Bytes)> {
    ensure!(status.is_success(), "HTTP {status}: {}", excerpt(&body));
    Ok((Sample { latency: started.elapsed(), bytes: body.len() }, body))
}

pub fn excerpt(body: &[u8]) -> String {
    String::from_utf8_lossy(&body[..body.len().min(1_000)]).into_owned()
}

#[derive(Clone)]
pub struct Client {
    pub http: reqwest::Client,
    pub url: String,
    pub token: String,
    pub modern: bool,
}

impl Client {
    pub fn request(&self, method: &str, mut params: Value) -> RequestBuilder {
        let version = if self.modern { "2026-07-28" } else { "2025-11-25" };
        let mut request = self.http.post(&self.url).bearer_auth(&self.token).header("mcp-protocol-version", version);
        if self.modern {
            request = request.header("mcp-method", method);
            request =
                params["name"].as_str().into_iter().fold(request, |request, name| request.header("mcp-name", name));
            params["_meta"] = json!({
                "io.modelcontextprotocol/protocolVersion": version,
                "io.modelcontextprotocol/clientCapabilities": {},
            });
        }
        let message = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        request.header("accept", "application/json, text/event-stream").json(&message)
    }

    pub fn call(&self, tool: &str, arguments: &Value) -> RequestBuilder {
        self.request("tools/call", json!({"name": tool.replace('.', "_"), "arguments": arguments}))
    }
}

#[derive(Deserialize)]
struct Response<T> {
    result: T,
}

pub fn result<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T> {
    Ok(serde_json::from_slice::<Response<T>>(body).with_context(|| format!("not a result: {}", excerpt(body)))?.result)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ToolResult<'a> {
    content: [Text; 1],
    #[serde(borrow)]
    structured_content: Option<Envelope<'a>>,
}

#[derive(Deserialize)]
struct Text {
    text: String,
}

#[derive(Deserialize)]
struct Envelope<'a> {
    #[serde(borrow)]
    data: &'a RawValue,
    meta: Value,
}

impl ToolResult<'_> {
    pub fn error(&self) -> Option<Value> {
        self.structured_content.is_none().then(|| serde_json::from_str(&self.content[0].text).unwrap_or_default())
    }

    /// The data of a success that was really run, and that says the same as text and as structure.
    pub fn data(&self) -> Result<&str> {
        let text = &self.content[0].text;
        let structured = self.structured_content.as_ref().with_context(|| excerpt(text.as_bytes()))?;
        let written: Envelope = serde_json::from_str(text)?;
        ensure!(written.data.get() == structured.data.get() && written.meta == structured.meta, "the two forms differ");
        ensure!(structured.meta["request_id"].is_string(), "no request id");
        ensure!(structured.meta["replayed"].is_null(), "a write was replayed");
        Ok(structured.data.get())
    }
}
