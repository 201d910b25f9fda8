//! The sandbox behind a layer that records what it is asked, and fails when told to.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use futures_util::future::BoxFuture;
use jiff::tz::TimeZone;
use mappy_mcp::clock::Clock;
use mappy_mcp::sandbox::{Config, Sandbox};
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::{BACKEND_SECRET, listen};

pub struct Mappy {
    pub url: String,
    pub data_dir: PathBuf,
    sandbox: Sandbox,
    script: Arc<Mutex<Script>>,
    stop_worker: CancellationToken,
}

#[derive(Clone, Debug)]
pub enum Fault {
    /// Answers this in the sandbox's place.
    Answer { status: u16, headers: Vec<(&'static str, String)>, body: String },
    /// Holds the request until the token is cancelled, then lets the sandbox have it.
    Hold(CancellationToken),
    /// Lets the sandbox do the work, then never answers.
    CommitThenStall,
    /// Lets the sandbox do the work, then cuts the connection.
    CommitThenDrop,
    /// Lets the sandbox do the work, then answers this in its place.
    CommitThenAnswer(u16, String),
    /// Answers 504 as a proxy would, and keeps the request for `deliver_late`.
    Delay,
}

impl Fault {
    pub fn answer(status: u16, body: impl ToString) -> Self {
        Self::Answer { status, headers: Vec::new(), body: body.to_string() }
    }

    pub fn stall() -> Self {
        Self::Hold(CancellationToken::new())
    }
}

/// A tool's request as Mappy got it.
#[derive(Clone, Debug)]
pub struct Seen {
    pub method: String,
    pub path: String,
    pub query: String,
    pub headers: HeaderMap,
    pub body: Value,
}

#[derive(Default)]
struct Script {
    seen: Vec<Seen>,
    next: VecDeque<Fault>,
    next_writes: VecDeque<Fault>,
    delayed: VecDeque<BoxFuture<'static, Response>>,
    /// By part of the path.
    standing: Vec<(&'static str, Fault)>,
}

fn config(data_dir: &Path, server_url: &str, clock: Clock) -> Config {
    let time_zone = TimeZone::get("Asia/Tokyo").unwrap();
    Config {
        data_dir: data_dir.to_owned(),
        backend_secret: BACKEND_SECRET.into(),
        server_url: server_url.into(),
        time_zone,
        clock,
    }
}

/// Seeding takes far longer than copying, so it is done once for all of a run's tests.
fn copy_seeded(to: &Path) {
    static SEEDED: OnceLock<Vec<(std::ffi::OsString, Vec<u8>)>> = OnceLock::new();
    let files = SEEDED.get_or_init(|| {
        let directory = tempfile::tempdir().unwrap();
        drop(Sandbox::open(config(directory.path(), "http://127.0.0.1", Clock::default())).unwrap());
        let files = directory.path().read_dir().unwrap().map(Result::unwrap).filter(|entry| entry.path().is_file());
        files.map(|entry| (entry.file_name(), std::fs::read(entry.path()).unwrap())).collect()
    });
    std::fs::create_dir_all(to).unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(to.join(name), bytes).unwrap());
}

impl Mappy {
    pub async fn start(data_dir: PathBuf, server_url: &str, clock: Clock) -> Self {
        copy_seeded(&data_dir);
        let sandbox = Sandbox::open(config(&data_dir, server_url, clock)).unwrap();
        let script = Arc::<Mutex<Script>>::default();
        let routes = sandbox.router().layer(middleware::from_fn_with_state(script.clone(), intercept));
        let (listener, url) = listen();
        let listener = axum::serve::ListenerExt::tap_io(listener, |socket| socket.set_nodelay(true).unwrap());
        tokio::spawn(axum::serve(listener, routes).into_future());
        Self { url, data_dir, sandbox, script, stop_worker: CancellationToken::new() }
    }

    pub fn start_worker(&self) {
        let (sandbox, stop) = (self.sandbox.clone(), self.stop_worker.clone());
        tokio::spawn(async move { sandbox.run_worker(stop).await });
    }

    /// The sandbox's raw rows.
    pub fn db(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.data_dir.join("sandbox.sqlite")).unwrap()
    }

    pub fn count(&self, sql: &str) -> i64 {
        self.db().query_row(sql, [], |row| row.get(0)).unwrap()
    }

    /// Every tool request so far. The server's own, for sign-in and the audit trail, are left out.
    pub fn requests(&self) -> Vec<Seen> {
        self.script.lock().unwrap().seen.clone()
    }

    /// Each of the next tool requests meets one of these.
    pub fn next(&self, faults: impl IntoIterator<Item = Fault>) {
        self.script.lock().unwrap().next.extend(faults);
    }

    /// The next request that executes a write meets this, after any such faults that are waiting. Previews and
    /// settlements do not.
    pub fn next_write(&self, fault: Fault) {
        self.script.lock().unwrap().next_writes.push_back(fault);
    }

    pub fn delayed(&self) -> usize {
        self.script.lock().unwrap().delayed.len()
    }

    /// Lets the oldest request that `Fault::Delay` has kept reach the sandbox.
    pub async fn deliver_late(&self) {
        let request = self.script.lock().unwrap().delayed.pop_front();
        request.expect("a delayed request").await;
    }

    /// Every request whose path contains `part` meets this, until `recover`. A `$` in it is the end of the path.
    pub fn always(&self, part: &'static str, fault: Fault) {
        self.script.lock().unwrap().standing.push((part, fault));
    }

    pub fn recover(&self) {
        let mut script = self.script.lock().unwrap();
        script.standing.clear();
        script.next.clear();
        script.next_writes.clear();
    }
}

impl Drop for Mappy {
    fn drop(&mut self) {
        self.stop_worker.cancel();
    }
}

async fn intercept(State(script): State<Arc<Mutex<Script>>>, request: Request, sandbox: Next) -> Response {
    let (head, body) = request.into_parts();
    let body = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
    let path = head.uri.path();
    let is_service = ["/status", "/sign-in", "/principals", "/audit-events"]
        .iter()
        .any(|route| path.starts_with(&format!("/api/mcp{route}")));
    let fault = {
        let mut script = script.lock().unwrap();
        let is_tool = path.starts_with("/api/mcp/") && !is_service;
        if is_tool {
            let (method, query) = (head.method.to_string(), head.uri.query().unwrap_or_default().into());
            let body = serde_json::from_slice(&body).unwrap_or_default();
            script.seen.push(Seen { method, path: path.into(), query, headers: head.headers.clone(), body });
        }
        let standing =
            script.standing.iter().find(|(part, _)| format!("{path}$").contains(part)).map(|(_, fault)| fault.clone());
        let is_write = is_tool && script.seen.last().is_some_and(|seen| seen.body.get("operation_id").is_some());
        let for_write = script.next_writes.pop_front_if(|_| is_write);
        if is_tool { for_write.or_else(|| script.next.pop_front()).or(standing) } else { standing }
    };
    // PHP goes on after its client has left.
    let work = sandbox.run(Request::from_parts(head, body.into()));
    let answer = |status, body: String| (StatusCode::from_u16(status).unwrap(), body).into_response();
    match fault {
        None => tokio::spawn(work).await.unwrap(),
        Some(Fault::Answer { status, headers, body }) => {
            (axum::response::AppendHeaders(headers), answer(status, body)).into_response()
        }
        Some(Fault::Hold(released)) => {
            released.cancelled().await;
            tokio::spawn(work).await.unwrap()
        }
        Some(Fault::Delay) => {
            script.lock().unwrap().delayed.push_back(Box::pin(work));
            answer(504, String::new())
        }
        Some(after_commit) => {
            tokio::spawn(work).await.unwrap();
            match after_commit {
                Fault::CommitThenAnswer(status, body) => answer(status, body),
                Fault::CommitThenDrop => {
                    Body::from_stream(futures_util::stream::iter([Err::<String, _>(std::io::Error::other("cut"))]))
                        .into_response()
                }
                _ => std::future::pending().await,
            }
        }
    }
}
