//! Numbered writes, sent as a careful client would: under a key, and again whenever the error says to.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use mappy_mcp::safety::approval::{self, Verdict};
use serde_json::{Value, json};
use tokio::sync::{Semaphore, watch};

use super::ledger::Ledger;
use super::rig::Rig;
use crate::harness::{Client, eventually};

const IN_FLIGHT: usize = 24;
/// Only keeps a failure from hanging.
const MAX_ATTEMPTS: usize = 600;
const USUAL_PAUSE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Write {
    Template,
    Reply,
    /// To two stores, which stays under the confirmation counter.
    Post,
    /// To six stores, which needs the person.
    WidePost(Verdict),
}

impl Write {
    pub fn numbered(number: usize) -> Self {
        match number % 50 {
            0 => Self::WidePost(Verdict::Declined),
            10 | 20 | 30 | 40 => Self::WidePost(Verdict::Approved),
            rest => [Self::Template, Self::Reply, Self::Post][rest % 3],
        }
    }

    /// The stores at which its text must appear once. A template has none, and counts as store 0.
    pub fn stores(self) -> &'static [i64] {
        match self {
            Self::Template => &[0],
            Self::Reply => &[1],
            Self::Post => &[1, 2],
            Self::WidePost(Verdict::Approved) => &[11, 12, 13, 14, 15, 16],
            Self::WidePost(_) => &[],
        }
    }

    fn call(self, number: usize) -> Value {
        let text = format!("ご来店ありがとうございます write#{number}.");
        let (name, mut arguments) = match self {
            Self::Template => ("review_template_create", json!({"name": text, "body": "本文"})),
            Self::Reply => ("review_reply", json!({"review_id": 1, "reply": text, "overwrite": true})),
            Self::Post => ("post_create", json!({"location_ids": self.stores(), "post": {"summary": text}})),
            Self::WidePost(_) => {
                let stores = Self::WidePost(Verdict::Approved).stores();
                ("post_create", json!({"location_ids": stores, "post": {"summary": text}}))
            }
        };
        arguments["idempotency_key"] = format!("key-{number}").into();
        json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}})
    }
}

pub struct Writer<'a> {
    rig: &'a Rig,
    client: Client,
    turns: Semaphore,
    /// How many writes have been sent at least once.
    pub begun: watch::Sender<usize>,
    met: Mutex<BTreeMap<String, usize>>,
}

impl<'a> Writer<'a> {
    pub async fn new(rig: &'a Rig) -> Self {
        let client = rig.client("owner").await;
        Self { rig, client, turns: Semaphore::new(IN_FLIGHT), begun: watch::Sender::new(0), met: Mutex::default() }
    }

    /// How often each answer came: `OK`, `replayed`, an error code or an HTTP status.
    pub fn met(&self) -> BTreeMap<String, usize> {
        self.met.lock().unwrap().clone()
    }

    /// The id of the request that acknowledged it, or nothing if the person declined.
    pub async fn write(&self, number: usize) -> Option<String> {
        let write = Write::numbered(number);
        let (mut call, mut decided) = (write.call(number), None);
        for attempt in 0..MAX_ATTEMPTS {
            let turn = self.turns.acquire().await.unwrap();
            self.begun.send_modify(|begun| *begun += usize::from(attempt == 0));
            let (outcome, body, pause) = self.send(&call).await;
            drop(turn);
            *self.met.lock().unwrap().entry(outcome.clone()).or_default() += 1;
            match (outcome.as_str(), write) {
                ("OK" | "replayed", _) => {
                    let is_allowed = !matches!(write, Write::WidePost(_)) || decided == Some(Verdict::Approved);
                    assert!(is_allowed, "write {number} ran without approval");
                    return Some(body["meta"]["request_id"].as_str().unwrap().to_owned());
                }
                ("CONFIRMATION_REQUIRED" | "APPROVAL_PENDING", Write::WidePost(decision)) => {
                    if let Some(token) = body["details"].get("confirm_token") {
                        call["params"]["arguments"]["confirm_token"] = token.clone();
                        // Now and then the model tries its token before the person has decided.
                        if number % 100 <= 10 {
                            continue;
                        }
                    }
                    assert!(Ledger::read(self.rig).stores_of(number).is_empty(), "write {number} did not wait");
                    decided = Some(decision);
                    self.decide(&body["details"]["approval_url"], decision).await;
                }
                ("APPROVAL_DECLINED", Write::WidePost(Verdict::Declined)) => return None,
                // A failover can lose an approval that nobody has decided. The error says to ask for another.
                ("INVALID_CONFIRM_TOKEN", Write::WidePost(_)) => (call, decided) = (write.call(number), None),
                // A malformed preview is reported rather than retried, but the person would ask again.
                ("BACKEND_MALFORMED", _) | ("HTTP 502" | "HTTP 503", _) => tokio::time::sleep(pause).await,
                _ if body["retryable"] == true => tokio::time::sleep(pause).await,
                _ => panic!("write {number} failed for good with {outcome}: {body}"),
            }
        }
        panic!("write {number} never settled: {:?}", self.met());
    }

    /// What came of it, the result or the error, and how long to wait before another attempt.
    async fn send(&self, call: &Value) -> (String, Value, Duration) {
        let cut_off = || ("HTTP 502".to_owned(), Value::Null, USUAL_PAUSE);
        let Ok(response) = self.client.post().json(call).send().await else { return cut_off() };
        let named = response.headers().get("retry-after").map(|seconds| seconds.to_str().unwrap().parse().unwrap());
        let pause = named.map_or(USUAL_PAUSE, Duration::from_secs);
        if response.status() != 200 {
            return (format!("HTTP {}", response.status().as_u16()), Value::Null, pause);
        }
        let Ok(answer) = response.json::<Value>().await else { return cut_off() };
        let body: Value = answer["result"]["content"][0]["text"].as_str().unwrap().parse().unwrap();
        let success = if body["meta"]["replayed"] == true { "replayed" } else { "OK" };
        (body["error_code"].as_str().unwrap_or(success).to_owned(), body, pause)
    }

    /// As the approval page does, and again while the store is away.
    async fn decide(&self, approval_url: &Value, decision: Verdict) {
        let id = approval_url.as_str().unwrap().rsplit('/').next().unwrap();
        eventually("the store to take a decision", async || {
            let app = self.rig.open().await.ok()?;
            match approval::find(&app, id, self.client.caller.principal).await.ok()? {
                Some(found) => found.decide(&app, crate::harness::decision(decision)).await.ok().map(drop),
                None => Some(()),
            }
        })
        .await;
    }
}
