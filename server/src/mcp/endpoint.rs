//! Streamable HTTP: one POST for each message or batch, answered as JSON.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header::ALLOW;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};

use super::methods::Exchange;
use super::revision::{allows_batches, header};
use super::rpc::{Answer, Body, Error};
use super::{Server, refusal};
use crate::admission::Denial;
use crate::identity::SessionId;
use crate::store::{Check, Transaction};

pub const SESSION_HEADER: HeaderName = HeaderName::from_static("mcp-session-id");

/// How a request says which session it belongs to.
#[derive(Clone, Copy)]
pub enum Session {
    None,
    Named(SessionId),
    Malformed,
    /// The older transport: answers go to this event stream.
    Stream(SessionId),
}

impl Session {
    fn of(headers: &HeaderMap, query: Option<&str>) -> Self {
        let stream =
            form_urlencoded::parse(query.unwrap_or_default().as_bytes()).find(|(name, _)| name == "session_id");
        match (stream, header(headers, SESSION_HEADER.as_str()).filter(|id| !id.is_empty())) {
            (Some((_, id)), _) => id.parse().map_or(Self::Malformed, Self::Stream),
            (None, Some(id)) => id.parse().map_or(Self::Malformed, Self::Named),
            (None, None) => Self::None,
        }
    }

    pub fn id(self) -> Result<Option<SessionId>, Denial> {
        match self {
            Self::None => Ok(None),
            Self::Named(id) | Self::Stream(id) => Ok(Some(id)),
            Self::Malformed => Err(Denial::SessionGone),
        }
    }
}

pub async fn post(server: &Server, head: &Parts, body: &[u8]) -> Result<Response, Response> {
    let caller = server.authenticate(&head.headers).await?;
    let session = Session::of(&head.headers, head.uri.query());
    let exchange = Exchange { server, caller: &caller, headers: &head.headers, session, in_batch: false };
    let answer = match Body::split(body) {
        Ok(Body::One(message)) => exchange.answer(message).await,
        Ok(Body::Batch(messages)) => {
            Box::pin(batch(exchange, messages.iter().map(|message| message.get()).collect())).await
        }
        Err(answer) => Ok(answer),
    };
    let answer = match (answer, session) {
        (Ok(answer), Session::Stream(stream)) => Box::pin(server.deliver(&caller, stream, answer)).await,
        (answer, _) => answer,
    };
    match answer {
        Ok(answer) => Ok(answer.into_response()),
        Err(denial) => Err(Box::pin(server.deny(denial, &caller)).await),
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
    let caller = server.authenticate(&headers).await?;
    let ended = async {
        let Some(key) = Session::of(&headers, None).id()?.map(|id| caller.session_key(id)) else {
            return Ok(not_allowed("DELETE needs an Mcp-Session-Id."));
        };
        let end = Transaction::new().check("session", &key, Check::Present).delete(key);
        let existed = server.app.store.commit(end).await.map_err(Denial::Store)?;
        if existed { Ok(StatusCode::NO_CONTENT.into_response()) } else { Err(Denial::SessionGone) }
    };
    match ended.await {
        Ok(response) => Ok(response),
        Err(denial) => Err(server.deny(denial, &caller).await),
    }
}

/// The server never speaks first, so it offers no stream. The 401 comes first because some clients discover by GET.
pub async fn no_stream(State(server): State<Arc<Server>>, headers: HeaderMap) -> Result<Response, Response> {
    server.authenticate(&headers).await?;
    Ok(not_allowed("This endpoint takes POST. The older event-stream transport is at /sse."))
}

pub fn not_allowed(message: &str) -> Response {
    ([(ALLOW, "POST, DELETE")], refusal(StatusCode::METHOD_NOT_ALLOWED, message, None)).into_response()
}
