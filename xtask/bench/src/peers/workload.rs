//! What each workload sends, and what must come back.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::connection::Connection;
use super::contender::Contender;
use crate::canned;
use crate::client::{Client, ToolResult, excerpt, result};
use crate::load::{Load, Round, Sample};
use crate::name;
use crate::options::Server;

/// Replies to twenty different reviews would need confirmation, so each person keeps rewriting these few.
const REVIEWS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Workload {
    Small,
    Page,
    Large,
    List,
    Write,
}

/// The backend's answer, or the result of `tools/list`.
#[derive(Deserialize)]
struct Bare<'a> {
    #[serde(borrow, alias = "tools")]
    data: &'a RawValue,
}

struct Exchange<'a> {
    tool: &'static str,
    arguments: Value,
    /// Where the proxy's caller asks for the same.
    path: String,
    expected: Cow<'a, Value>,
}

impl Workload {
    fn exchange<'a>(self, contender: &Contender<'a>) -> Exchange<'a> {
        let data = contender.stage.data;
        let read = |tool, arguments, path: &str, expected| Exchange {
            tool,
            arguments,
            path: path.into(),
            expected: Cow::Borrowed(expected),
        };
        match self {
            Self::Small => read("location.get", json!({"location_id": 1}), "/api/mcp/locations/1", &data.small),
            Self::Page => read("review.list", json!({"group_id": 1, "limit": 50}), "/api/mcp/reviews", &data.page),
            Self::Large => read(
                "location.get",
                json!({"location_id": 2, "include_raw": true}),
                "/api/mcp/locations/2",
                &data.large,
            ),
            Self::List => read("", Value::Null, "/tools", &data.list),
            Self::Write => {
                let number = contender.calls.replace(contender.calls.get() + 1);
                let (review_id, key) = (1 + number % REVIEWS, format!("{}-{number}", name(contender.server)));
                let thanks = "ご来店ありがとうございました。またのお越しをスタッフ一同お待ちしております。";
                let reply = thanks.repeat(contender.stage.bench.options.scale.into()) + &key;
                Exchange {
                    tool: "review.reply",
                    arguments: json!({"review_id": review_id, "reply": reply, "overwrite": true, "idempotency_key": key}),
                    path: format!("/api/mcp/reviews/{review_id}/reply"),
                    expected: Cow::Owned(canned::reply(review_id, &reply)),
                }
            }
        }
    }

    pub async fn round(self, contender: &Contender<'_>, load: Load) -> Result<Round> {
        let Contender { clients, connections, process, stage, .. } = contender;
        let call = async |number| self.call(contender, &clients[number % clients.len()], &connections[number]).await;
        load.run(process, call, stage.audit_shipped()).await
    }

    async fn call(self, contender: &Contender<'_>, client: &Client, connection: &Connection) -> Result<Sample> {
        let Exchange { tool, arguments, path, expected } = self.exchange(contender);
        let is_proxy = contender.server == Server::Proxy;
        let direct = |method| client.http.request(method, contender.process.url() + &path).bearer_auth(&client.token);
        let (sample, body) = connection
            .timed(match self {
                Self::Write if is_proxy => direct(reqwest::Method::POST).json(&json!({"input": arguments})),
                _ if is_proxy => direct(reqwest::Method::GET),
                Self::List => client.request("tools/list", json!({})),
                _ => client.call(tool, &arguments),
            })
            .await?;
        match self {
            _ if is_proxy => self.check(contender, serde_json::from_slice::<Bare>(&body)?.data.get(), &expected)?,
            Self::List => self.check(contender, result::<Bare>(&body)?.data.get(), &expected)?,
            _ => self.check(contender, result::<ToolResult>(&body)?.data()?, &expected)?,
        }
        Ok(sample)
    }

    fn check(self, contender: &Contender, data: &str, expected: &Value) -> Result<()> {
        if self != Self::Write && *contender.verified.borrow() == data.as_bytes() {
            return Ok(());
        }
        let is_right = comparable(serde_json::from_str(data)?) == comparable(expected.clone());
        ensure!(is_right, "{} gave a wrong answer: {}", name(contender.server), excerpt(data.as_bytes()));
        contender.verified.replace(data.into());
        Ok(())
    }
}

/// FastMCP adds to the `_meta` of each tool that it lists, and the SDKs' types have no `securitySchemes`.
fn comparable(mut data: Value) -> Value {
    for tool in data.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
        tool.retain(|name, _| name != "_meta" && name != "securitySchemes");
    }
    data
}
