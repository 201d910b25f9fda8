//! Reads a request's body within its bounds. Only a signed-in MCP client may send a large one.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::Response;
use http_body_util::BodyExt;
use tokio::time::timeout;

use crate::app::App;
use crate::backend::Shares;
use crate::mcp::{self, refusal};

const MAX_BYTES: usize = 256 << 10;
/// A full description for each of 2,000 locations, even if the client writes its Japanese as `\uXXXX`.
const MAX_LARGE_BYTES: usize = 10 << 20;
/// Large calls in flight on a replica, and for one person. They bound the memory that such calls take.
const MAX_LARGE_CALLS: u32 = 8;
const MAX_LARGE_CALLS_EACH: u32 = 2;

pub struct BodyReader {
    app: Arc<App>,
    mcp: Arc<mcp::Server>,
    large_calls: Shares,
}

impl BodyReader {
    pub fn new(app: Arc<App>, mcp: Arc<mcp::Server>) -> Self {
        Self { app, mcp, large_calls: Shares::new(MAX_LARGE_CALLS, MAX_LARGE_CALLS_EACH) }
    }

    /// A large body comes with a slot, which is to be held until the request is answered.
    pub async fn read(&self, head: &Parts, mut body: Body) -> Result<(Bytes, Option<impl Send + use<>>), Response> {
        let limit = Duration::from_millis(self.app.settings.request_timeout_ms.into());
        match timeout(limit, self.collect(head, &mut body)).await {
            Ok(Ok(whole)) => Ok(whole),
            Ok(Err(refused)) => {
                // A client that is still sending would otherwise see a reset instead of the answer.
                tokio::spawn(timeout(
                    Duration::from_secs(2),
                    async move { while let Some(Ok(_)) = body.frame().await {} },
                ));
                Err(refused)
            }
            Err(_) => Err(refusal(StatusCode::REQUEST_TIMEOUT, "The body came too slowly.", Some(1))),
        }
    }

    async fn collect(&self, head: &Parts, body: &mut Body) -> Result<(Bytes, Option<impl Send + use<>>), Response> {
        let (mut whole, mut slot) = (Vec::new(), None);
        loop {
            let known_bytes = whole.len() as u64 + body.size_hint().lower().min(MAX_LARGE_BYTES as u64 + 1);
            if known_bytes > MAX_BYTES as u64 && slot.is_none() {
                slot = Some(Box::pin(self.admit_large(head)).await?);
            }
            if known_bytes > MAX_LARGE_BYTES as u64 {
                return Err(too_large("10 MiB"));
            }
            match body.frame().await {
                Some(Ok(frame)) => whole.extend_from_slice(&frame.into_data().unwrap_or_default()),
                Some(Err(_)) => return Err(refusal(StatusCode::BAD_REQUEST, "The body was cut off.", None)),
                None => return Ok((whole.into(), slot)),
            }
        }
    }

    /// A token that has expired gets its usual 401, so that the client refreshes it and sends the call again.
    async fn admit_large(&self, head: &Parts) -> Result<impl Send + use<>, Response> {
        let caller = self.mcp.sender(head).await?.ok_or_else(|| too_large("256 KiB"))?;
        self.large_calls.try_take(caller.principal).ok_or_else(|| {
            self.app.metrics.limit_hit("in_flight");
            refusal(StatusCode::SERVICE_UNAVAILABLE, "Too many large calls are running. Try again shortly.", Some(1))
        })
    }
}

fn too_large(limit: &str) -> Response {
    refusal(StatusCode::PAYLOAD_TOO_LARGE, &format!("The body is over {limit}. Send less in one call."), None)
}
