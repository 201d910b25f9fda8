//! The event-stream transport of revision 2024-11-05: answers to POSTs arrive on a GET that stays open.
//!
//! The POST may reach any replica. A stream's record names the replica that holds it, and each replica listens on one
//! topic of the store for answers to its streams.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::http::StatusCode;
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::methods::Exchange;
use super::rpc::RpcResponse;
use crate::admission::Denial;
use crate::app::App;
use crate::identity::{Caller, SessionId};
use crate::store::{self, Check, Mutation, Transaction};

const MAX_STREAMS_PER_GRANT: u32 = 8;
/// Well within the 60 idle seconds that a load balancer allows.
const HEARTBEAT: Duration = Duration::from_secs(15);
/// A crashed replica's streams stop counting after this long.
const PRESENCE_TTL: Duration = Duration::from_secs(45);
/// A stream is closed when this many events are unread, because its client has stopped reading.
const MAX_UNREAD: usize = 32;

#[derive(Default)]
pub struct Streams {
    inbox: tokio::sync::Mutex<Option<Arc<Inbox>>>,
}

/// One subscription and the streams that depend on it. When it breaks they close, and their clients reconnect.
struct Inbox {
    topic: String,
    open: Mutex<HashMap<SessionId, StreamSender>>,
    broken: CancellationToken,
}

#[derive(Clone)]
struct StreamSender {
    events: mpsc::Sender<Event>,
    ended: CancellationToken,
}

impl StreamSender {
    fn send(&self, event: Event) {
        if self.events.try_send(event).is_err() {
            self.ended.cancel();
        }
    }
}

impl Inbox {
    fn open(&self) -> MutexGuard<'_, HashMap<SessionId, StreamSender>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn relay(self: Arc<Self>, mut messages: mpsc::Receiver<String>) {
        while let Some(message) = messages.recv().await {
            if let Some((stream, json)) = message.split_once(' ')
                && let Some(sender) = stream.parse().ok().and_then(|stream| self.open().get(&stream).cloned())
            {
                sender.send(Event::default().event("message").data(json));
            }
        }
        self.broken.cancel();
    }
}

impl Streams {
    async fn inbox(&self, app: &App) -> store::Result<Arc<Inbox>> {
        let mut current = self.inbox.lock().await;
        if let Some(inbox) = current.as_ref().filter(|inbox| !inbox.broken.is_cancelled()) {
            return Ok(inbox.clone());
        }
        let topic = format!("streams:{}", SessionId::generate());
        let messages = app.store.subscribe(&topic).await?;
        let inbox = Arc::new(Inbox { topic, open: Mutex::default(), broken: CancellationToken::new() });
        tokio::spawn(inbox.clone().relay(messages));
        Ok(current.insert(inbox).clone())
    }

    /// Computes the response if the stream is open, and sends it there. A response that needs its HTTP status is
    /// returned to the POST instead.
    pub async fn deliver(
        Exchange { app, caller, .. }: Exchange<'_>,
        stream: &str,
        answer: impl Future<Output = Result<RpcResponse, Denial>>,
    ) -> Result<RpcResponse, Denial> {
        let store = &app.store;
        let topic = store.load::<String>(&key(caller, stream)).await.map_err(Denial::Store)?;
        let topic = topic.ok_or(Denial::StreamGone)?.value;
        let answer = answer.await?;
        if answer.status != StatusCode::OK {
            return Ok(answer);
        }
        store
            .publish(&topic, format!("{stream} {}", String::from_utf8_lossy(&answer.json)))
            .await
            .map_err(Denial::Store)?;
        Ok(RpcResponse::none())
    }

    pub async fn open(&self, exchange: Exchange<'_>) -> Result<Response, Denial> {
        let Exchange { app, caller, .. } = exchange;
        let inbox = self.inbox(app).await.map_err(Denial::Store)?;
        let stream = Stream { app: app.clone(), caller: caller.clone(), id: SessionId::generate(), inbox };
        let room = Check::SetHasRoom { members: vec![stream.id.to_string()], max: MAX_STREAMS_PER_GRANT };
        let start = stream.presence().check("streams", stream.set(), room);
        if let Some(limited) = exchange.admit(start, None).await? {
            return Ok(limited.into_response());
        }
        let (sender, mut events) = mpsc::channel(MAX_UNREAD);
        let sender = StreamSender { events: sender, ended: stream.inbox.broken.child_token() };
        sender.send(Event::default().event("endpoint").data(format!("/messages?session_id={}", stream.id)));
        stream.inbox.open().insert(stream.id, sender.clone());
        app.tasks.spawn(stream.keep(sender));
        let events = futures_util::stream::poll_fn(move |context| {
            events.poll_recv(context).map(|event| event.map(Ok::<_, Infallible>))
        });
        Ok(([("x-accel-buffering", "no")], Sse::new(events)).into_response())
    }
}

/// The grant is part of the key, so only the grant that opened the stream can post to it.
fn key(caller: &Caller, stream: &str) -> String {
    format!("stream:{}:{stream}", caller.grant)
}

struct Stream {
    app: Arc<App>,
    caller: Arc<Caller>,
    id: SessionId,
    inbox: Arc<Inbox>,
}

impl Stream {
    fn set(&self) -> String {
        format!("streams:{}", self.caller.grant)
    }

    fn presence(&self) -> Transaction {
        let id = self.id.to_string();
        Transaction::new()
            .put(key(&self.caller, &id), &self.inbox.topic, PRESENCE_TTL)
            .write(self.set(), Mutation::AddToSet { members: vec![id.clone()], owner: id, ttl: PRESENCE_TTL })
    }

    /// Runs until the client leaves, the grant ends, or the replica stops.
    async fn keep(self, sender: StreamSender) {
        let app = &self.app;
        loop {
            let still_wanted = self.presence().check("grant", self.caller.grant.key(), Check::Present);
            tokio::select! {
                () = sender.events.closed() => break,
                () = sender.ended.cancelled() => break,
                // A write that is still running completes; calling it again after reconnecting replays its result.
                () = app.draining.cancelled() => break,
                () = tokio::time::sleep(HEARTBEAT) => match app.store.commit(still_wanted).await {
                    Ok(true) => sender.send(Event::default().comment("")),
                    _ => break,
                },
            }
        }
        self.inbox.open().remove(&self.id);
        drop(sender);
        let end = Transaction::new()
            .delete(key(&self.caller, &self.id.to_string()))
            .write(self.set(), Mutation::RemoveFromSet { owner: self.id.to_string() });
        // If the store is unavailable, both records expire by themselves.
        let _ = app.store.commit(end).await;
    }
}
