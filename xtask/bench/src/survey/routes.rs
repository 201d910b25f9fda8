//! What is not a plain tool call: the token endpoint, the event-stream transport and the docs site.

use std::cell::RefCell;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::Survey;
use crate::client::{Client, ToolResult, http, result, timed};
use crate::connect::connect;
use crate::load::Sample;

/// A grant may refresh 120 times a minute.
const REFRESHES: usize = 100;

pub async fn run(survey: &Survey<'_>) -> Result<()> {
    let origin = survey.server.url();
    let connection = connect(survey.bench, &origin, "owner").await?;
    survey.measure("token refresh", Some(REFRESHES), async || connection.refresh().await).await?;

    let calls = [("small", "location.get", json!({"location_id": 1})), ("large", "review.list", json!({"limit": 100}))];
    for (size, tool, input) in calls {
        let stream = Stream::open(&connection.client, &origin).await?;
        survey.measure(&format!("sse {size}"), None, async || stream.call(tool, &input).await).await?;
    }

    let http = http()?;
    for (title, path) in [("docs index", "/docs/en/index.html"), ("docs tool", "/docs/tools/post.create.html")] {
        let page = async || {
            let (sample, body) = timed(http.get(format!("{origin}{path}"))).await?;
            ensure!(body.trim_ascii_end().ends_with(b"</html>"), "{path} is not a whole page");
            Ok(sample)
        };
        survey.measure(title, None, page).await?;
    }
    Ok(())
}

struct Stream {
    /// Posts to the stream's own endpoint.
    client: Client,
    events: RefCell<Option<reqwest::Response>>,
}

impl Stream {
    async fn open(client: &Client, origin: &str) -> Result<Self> {
        let request = client.http.get(format!("{origin}/sse")).bearer_auth(&client.token);
        let mut events = request.timeout(std::time::Duration::from_secs(3_600)).send().await?.error_for_status()?;
        let url = format!("{origin}{}", next_data(&mut events).await?);
        Ok(Self { client: Client { url, modern: false, ..client.clone() }, events: RefCell::new(Some(events)) })
    }

    async fn call(&self, tool: &str, input: &serde_json::Value) -> Result<Sample> {
        let (started, mut events) = (Instant::now(), self.events.take().context("one call at a time")?);
        timed(self.client.call(tool, input)).await?;
        let answer = next_data(&mut events).await?;
        let sample = Sample { latency: started.elapsed(), bytes: answer.len() };
        self.events.replace(Some(events));
        result::<ToolResult>(answer.as_bytes())?.data()?;
        Ok(sample)
    }
}

/// Heartbeats have no data, and are skipped.
async fn next_data(events: &mut reqwest::Response) -> Result<String> {
    let mut read = Vec::new();
    loop {
        read.extend_from_slice(&events.chunk().await?.context("the stream ended")?);
        if read.ends_with(b"\n\n")
            && let Some(data) = str::from_utf8(&read)?.lines().find_map(|line| line.strip_prefix("data:"))
        {
            return Ok(data.trim().to_owned());
        }
    }
}
