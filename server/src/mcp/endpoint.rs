//! The endpoint's routes. Streamable HTTP is one POST for each message or batch, answered as JSON.

use std::sync::Arc;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{ACCEPT, ALLOW, AUTHORIZATION};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::post;

use super::bearer::{authenticate, refuse_or_retry};
use super::methods::Exchange;
use super::revision::{SESSION_HEADER, allows_batches, header};
use super::rpc::{Body, Error, RpcResponse, refusal};
use super::streams::Streams;
use crate::admission::Denial;
use crate::app::App;
use crate::identity::Caller;
use crate::oauth::access::AccessTokens;
use crate::oauth::resource::PATHS;

pub struct Server {
    app: Arc<App>,
    tokens: AccessTokens,
    streams: Streams,
}

impl Server {
    pub fn new(app: &Arc<App>) -> anyhow::Result<Arc<Self>> {
        Ok(Arc::new(Self { tokens: AccessTokens::new(app)?, streams: Streams::default(), app: app.clone() }))
    }

    /// Who sends a request to this endpoint, known before its body is read. `None` if it is for another or has no token.
    pub async fn sender(&self, head: &Parts) -> Result<Option<Arc<Caller>>, Response> {
        if !PATHS.contains(&head.uri.path()) || !head.headers.contains_key(AUTHORIZATION) {
            return Ok(None);
        }
        authenticate(&self.app, &self.tokens, head).await.map(Some)
    }

    pub fn routes(self: &Arc<Self>) -> Router {
        // DELETE gets 405 too. After accepting it, a server must answer 404 for that session, which takes state.
        let endpoint = post(receive).fallback(async || not_allowed("This endpoint takes POST."));
        // People paste the server's URL in any of these spellings.
        let routes = PATHS.into_iter().fold(Router::new(), |routes, path| match path.trim_end_matches('/') {
            "" => routes.route(path, endpoint.clone()),
            "/sse" => routes.route(path, endpoint.clone().get(open_stream)),
            _ => routes.route(path, endpoint.clone().get(no_stream)),
        });
        routes.with_state(self.clone())
    }
}

async fn receive(State(server): State<Arc<Server>>, request: Request) -> Result<Response, Response> {
    let (app, (head, body)) = (&server.app, request.into_parts());
    // `http::front` has already read the body, within its limits.
    let body = to_bytes(body, usize::MAX).await.map_err(|_| StatusCode::BAD_REQUEST.into_response())?;
    // The older transport names the event stream on which it wants its answer.
    let stream =
        form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes()).find(|(name, _)| name == "session_id");
    loop {
        let caller = authenticate(app, &server.tokens, &head).await?;
        let exchange = Exchange { app, caller: &caller, head: &head, in_batch: false };
        let answer = match &stream {
            Some((_, stream)) => Box::pin(Streams::deliver(exchange, stream, answer(exchange, &body))).await,
            None => answer(exchange, &body).await,
        };
        match answer {
            Ok(answer) => return Ok(answer.into_response()),
            Err(denial) => Box::pin(refuse_or_retry(app, &head, denial, &caller)).await?,
        }
    }
}

async fn answer(exchange: Exchange<'_>, body: &[u8]) -> Result<RpcResponse, Denial> {
    match Body::split(body) {
        Ok(Body::One(message)) => exchange.answer(message).await,
        Ok(Body::Batch(messages)) => {
            Box::pin(batch(exchange, messages.iter().map(|message| message.get()).collect())).await
        }
        Err(answer) => Ok(answer),
    }
}

/// Each message is scoped, limited and audited as if it had come alone, in order.
async fn batch(exchange: Exchange<'_>, messages: Vec<&str>) -> Result<RpcResponse, Denial> {
    if !allows_batches(&exchange.head.headers) {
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
        return Ok(RpcResponse::none());
    }
    let json = [b"[", &answers.join(&b',')[..], b"]"].concat();
    Ok(RpcResponse { status: StatusCode::OK, json, headers: Vec::new() })
}

async fn open_stream(State(server): State<Arc<Server>>, head: Parts) -> Result<Response, Response> {
    if is_browser(&head) {
        return Ok(Redirect::to("/").into_response());
    }
    let app = &server.app;
    loop {
        let caller = authenticate(app, &server.tokens, &head).await?;
        if head.headers.contains_key(SESSION_HEADER) {
            return Ok(not_allowed("A Streamable HTTP session has no stream of its own."));
        }
        match server.streams.open(Exchange { app, caller: &caller, head: &head, in_batch: false }).await {
            Ok(response) => return Ok(response),
            Err(denial) => refuse_or_retry(app, &head, denial, &caller).await?,
        }
    }
}

/// The server only responds, so it offers no stream. The 401 comes first because some clients discover by GET.
async fn no_stream(State(server): State<Arc<Server>>, head: Parts) -> Result<Response, Response> {
    if is_browser(&head) {
        return Ok(Redirect::to("/").into_response());
    }
    authenticate(&server.app, &server.tokens, &head).await?;
    Ok(not_allowed("This endpoint takes POST. The older event-stream transport is at /sse."))
}

/// A person who opens the endpoint's URL needs the page that says how to connect. A client needs the 401.
fn is_browser(head: &Parts) -> bool {
    let accept = header(&head.headers, ACCEPT.as_str()).unwrap_or_default();
    let is_for_data = accept.contains("text/event-stream") || accept.contains("application/json");
    accept.contains("text/html") && !is_for_data && !head.headers.contains_key(AUTHORIZATION)
}

fn not_allowed(message: &str) -> Response {
    ([(ALLOW, "POST")], refusal(StatusCode::METHOD_NOT_ALLOWED, message, None)).into_response()
}
