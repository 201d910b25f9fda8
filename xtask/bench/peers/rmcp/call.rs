//! The work around a tool: the gate, the signed backend request, the audit event and the log line.

use std::time::Instant;

use anyhow::{Result, ensure};
use aws_lc_rs::{digest, hmac};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use chrono::{DateTime, Utc};
use redis::ScriptInvocation;
use reqwest::{Method, RequestBuilder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ulid::Ulid;

use crate::{App, Claims};

const RATE_LIMIT: u32 = 1_000_000_000;

pub struct Call<'a> {
    app: &'a App,
    claims: &'a Claims,
    pub tool: &'a str,
    pub arguments: &'a Value,
    id: String,
    started: Instant,
    claim: Option<String>,
}

#[derive(Deserialize)]
pub struct Answer<T> {
    pub data: T,
    pub next_cursor: Option<String>,
}

#[derive(Serialize)]
struct Assertion<'a> {
    iss: &'a str,
    aud: &'a str,
    sub: &'a str,
    scope: &'a str,
    client_id: &'a str,
    jti: &'a str,
    htm: &'a str,
    htu: &'a str,
    iat: i64,
    exp: i64,
}

#[derive(Serialize)]
struct Event<'a> {
    id: String,
    at: DateTime<Utc>,
    kind: &'a str,
    result: &'a str,
    request_id: &'a str,
    principal: &'a str,
    client_id: &'a str,
    grant_id: &'a str,
    tool: &'a str,
    elapsed_ms: u64,
    input: &'a Value,
    output: &'a Value,
}

pub fn gate<'a>(app: &'a App, claims: &Claims, allowance: &str) -> ScriptInvocation<'a> {
    let mut gate = app.gate.key(format!("mappy-mcp:grant:{}", claims.grant));
    gate.key(format!("peer:{allowance}:{}", claims.grant)).arg(Utc::now().timestamp_millis()).arg(RATE_LIMIT);
    gate
}

pub async fn pass(app: &App, gate: &mut ScriptInvocation<'_>) -> Result<()> {
    let verdict: String = gate.invoke_async(&mut app.redis.clone()).await?;
    ensure!(verdict == "OK", verdict);
    Ok(())
}

impl<'a> Call<'a> {
    pub fn new(app: &'a App, claims: &'a Claims, tool: &'a str, arguments: &'a Value) -> Self {
        Self { app, claims, tool, arguments, id: Ulid::generate().to_string(), started: Instant::now(), claim: None }
    }

    fn gate(&self, allowance: &str) -> ScriptInvocation<'a> {
        let mut gate = gate(self.app, self.claims, allowance);
        gate.key(format!("peer:client:{}:{}", self.claims.client_id, self.claims.sub));
        gate
    }

    pub async fn admit_read(&self) -> Result<()> {
        pass(self.app, &mut self.gate("reads")).await
    }

    pub async fn admit_write(&mut self, key: &str, review: u64, location: i64) -> Result<()> {
        let claim = format!("peer:claim:{}:{}:{key}", self.claims.sub, self.tool);
        let fingerprint = digest::digest(&digest::SHA256, self.arguments.to_string().as_bytes());
        let mut gate = self.gate("writes");
        gate.key(&claim)
            .key(["reviews", "locations"].map(|kind| format!("peer:{kind}:{}", self.claims.sub)).as_slice());
        gate.arg(fingerprint.as_ref()).arg(self.event("write_intent", &Value::Null)?).arg(review).arg(location);
        self.claim = Some(claim);
        pass(self.app, &mut gate).await
    }

    pub async fn backend<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        complete: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Answer<T>> {
        let (Claims { sub, scope, client_id, .. }, iat) = (self.claims, Utc::now().timestamp());
        let (iss, aud, jti, htm, exp) = ("mappy-mcp", "mappy-api", &*self.id, method.as_str(), iat + 60);
        let assertion = Assertion { iss, aud, sub, scope, client_id, jti, htm, htu: path, iat, exp };
        let header = jsonwebtoken::Header::new(jsonwebtoken::Algorithm::HS256);
        let assertion = jsonwebtoken::encode(&header, &assertion, &self.app.backend_key)?;
        let request = self.app.http.request(method, [&self.app.backend_url, path].concat()).bearer_auth(assertion);
        let request = request.header("accept", "application/json").header("x-request-id", &self.id);
        Ok(serde_json::from_slice(&complete(request).send().await?.error_for_status()?.bytes().await?)?)
    }

    pub fn sign_cursor(&self, position: &str, filters: &impl Serialize) -> Result<String> {
        let bound = serde_json::to_vec(&(&self.claims.sub, self.tool, filters, position))?;
        Ok(format!("{position}.{}", URL_SAFE_NO_PAD.encode(hmac::sign(&self.app.cursor_key, &bound))))
    }

    /// Records the call, and gives `{data, meta}`.
    pub async fn finish(self, data: impl Serialize, rows: usize, mut meta: Value) -> Result<Value> {
        let data = serde_json::to_value(data)?;
        let mut record = redis::pipe();
        let event = match &self.claim {
            Some(claim) => {
                record.set_ex(claim, data.to_string(), 86_400);
                self.event("tool_call", &data)?
            }
            None => self.event("tool_call", &json!({"rows": rows}))?,
        };
        record.cmd("XADD").arg(&["peer:audit", "*", "body", &event]).exec_async(&mut self.app.redis.clone()).await?;
        let elapsed_ms = self.started.elapsed().as_millis() as u64;
        tracing::info!(target: "call", request_id = self.id, tool = self.tool, principal = self.claims.sub, result = "OK", elapsed_ms, "call");
        meta["request_id"] = self.id.into();
        meta["elapsed_ms"] = elapsed_ms.into();
        // `json!` would copy the data.
        Ok(Value::from_iter([("data", data), ("meta", meta)]))
    }

    fn event(&self, kind: &str, output: &Value) -> Result<String> {
        Ok(serde_json::to_string(&Event {
            id: Ulid::generate().to_string(),
            at: Utc::now(),
            kind,
            result: "OK",
            request_id: &self.id,
            principal: &self.claims.sub,
            client_id: &self.claims.client_id,
            grant_id: &self.claims.grant,
            tool: self.tool,
            elapsed_ms: self.started.elapsed().as_millis() as u64,
            input: self.arguments,
            output,
        })?)
    }
}
