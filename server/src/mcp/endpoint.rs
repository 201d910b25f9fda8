//! Streamable HTTP: one POST for each message or batch, answered as JSON.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header::ALLOW;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};

use super::methods::Exchange;
use super::revision::{SESSION_HEADER, allows_batches};
use super::rpc::{Answer, Body, Error};
use super::{Server, refusal};
use crate::admission::Denial;

pub async fn post(server: &Server, head: &Parts, body: &[u8]) -> Result<Response, Response> {
    let caller = server.authenticate(&head.headers).await?;
    let exchange = Exchange { server, caller: &caller, headers: &head.headers, in_batch: false };
    // The older transport names the event stream on which it wants its answer.
    let stream =
        form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes()).find(|(name, _)| name == "session_id");
    let answer = match stream {
        Some((_, stream)) => Box::pin(server.deliver(&caller, &stream, answer(exchange, body))).await,
        None => answer(exchange, body).await,
    };
    match answer {
        Ok(answer) => Ok(answer.into_response()),
        Err(denial) => Err(Box::pin(server.deny(denial, &caller)).await),
    }
}

async fn answer(exchange: Exchange<'_>, body: &[u8]) -> Result<Answer, Denial> {
    match Body::split(body) {
        Ok(Body::One(message)) => exchange.answer(message).await,
        Ok(Body::Batch(messages)) => {
            Box::pin(batch(exchange, messages.iter().map(|message| message.get()).collect())).await
        }
        Err(answer) => Ok(answer),
    }
}

/// Each message is scoped, limited and audited as if it had come alone, in order.
async fn batch(exchange: Exchange<'_>, messages: Vec<&str>) -> Result<Answer, Denial> {
    if !allows_batches(exchange.headers) {
        return Ok(Error::invalid("only revision 2025-03-26 has batches").answer(None));
    }
    let exchange = Exchange { in_batch: true, ..exchange };
    let mut answers = Vec::new();
    for message in messages {
        answers.push(match exchange.answer(message).await {
            Ok(answer) => answer.json,
            // An HTTP error now would hide what the earlier messages have done.
            Err(_) if !answers.is_empty() => Exchange::interrupted(message).json,
            Err(denial) => return Err(denial),
        });
    }
    answers.retain(|answer| !answer.is_empty());
    if answers.is_empty() {
        return Ok(Answer::none());
    }
    Ok(Answer { status: StatusCode::OK, json: [b"[", &answers.join(&b',')[..], b"]"].concat(), headers: Vec::new() })
}

pub async fn end_session(State(server): State<Arc<Server>>, headers: HeaderMap) -> Result<Response, Response> {
    server.authenticate(&headers).await?;
    if !headers.contains_key(SESSION_HEADER) {
        return Ok(not_allowed("DELETE needs an Mcp-Session-Id."));
    }
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// The server never speaks first, so it offers no stream. The 401 comes first because some clients discover by GET.
pub async fn no_stream(State(server): State<Arc<Server>>, headers: HeaderMap) -> Result<Response, Response> {
    server.authenticate(&headers).await?;
    Ok(not_allowed("This endpoint takes POST. The older event-stream transport is at /sse."))
}

pub fn not_allowed(message: &str) -> Response {
    ([(ALLOW, "POST, DELETE")], refusal(StatusCode::METHOD_NOT_ALLOWED, message, None)).into_response()
}
