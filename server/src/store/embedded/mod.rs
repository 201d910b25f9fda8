//! The store for one server: SQLite on a thread of its own, which commits waiting requests together.

mod tables;

use std::collections::HashMap;
use std::fs::{DirBuilder, File};
use std::path::Path;
use std::sync::{Mutex, PoisonError, mpsc as sync_mpsc};
use std::thread::JoinHandle;

use anyhow::{Context, ensure};
use async_trait::async_trait;
use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::{mpsc, oneshot};

use super::{Backlog, Refusal, Result, Role, SUBSCRIPTION_BUFFER, Store, StoreError, Transaction};
use crate::clock::Clock;
use tables::Tables;

const FILE: &str = "store.sqlite";
const MAX_JOBS_PER_COMMIT: usize = 256;
const SWEEP_INTERVAL_MS: i64 = 10_000;

pub struct EmbeddedStore {
    worker: Option<(sync_mpsc::Sender<Job>, JoinHandle<()>)>,
    subscribers: Mutex<HashMap<String, mpsc::Sender<String>>>,
    _server_lock: Option<File>,
}

/// Runs inside the commit, and returns what to do once that has succeeded.
type Work = Box<dyn FnOnce(&Tables) -> rusqlite::Result<OnCommit> + Send>;
type OnCommit = Box<dyn FnOnce()>;

struct Job {
    work: Work,
    durable: bool,
}

impl EmbeddedStore {
    pub fn open(directory: &Path, role: Role, clock: Clock) -> anyhow::Result<Self> {
        let server_lock = match role {
            Role::Server => Some(Self::lock(directory)?),
            Role::Command => None,
        };
        let file = directory.join(FILE);
        ensure!(role == Role::Server || file.exists(), "no server has run there");
        let connection = tables::open(&file)?;
        let (jobs, queue) = sync_mpsc::channel();
        let thread =
            std::thread::Builder::new().name("store".into()).spawn(move || serve(connection, &queue, &clock))?;
        Ok(Self { worker: Some((jobs, thread)), subscribers: Mutex::default(), _server_lock: server_lock })
    }

    fn lock(directory: &Path) -> anyhow::Result<File> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(directory)?;
        let lock = File::create(directory.join("server.lock"))?;
        lock.try_lock().context("another server is using it; replicas need MAPPY_MCP_REDIS_URL")?;
        Ok(lock)
    }

    async fn run<T: Send + 'static>(
        &self,
        durable: bool,
        work: impl FnOnce(&Tables) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = oneshot::channel();
        let work: Work = Box::new(move |tables| {
            let result = work(tables)?;
            Ok(Box::new(move || drop(answer.send(result))))
        });
        if let Some((jobs, _)) = &self.worker {
            // A job that is not run is dropped, which gives its caller the error below.
            let _ = jobs.send(Job { work, durable });
        }
        answered.await.map_err(|_| StoreError("SQLite failed; the log has the cause".into()))
    }
}

impl Drop for EmbeddedStore {
    /// The lock must outlast the last commit.
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.worker.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

fn serve(mut connection: Connection, queue: &sync_mpsc::Receiver<Job>, clock: &Clock) {
    let mut next_sweep = 0;
    while let Ok(first) = queue.recv() {
        let mut jobs: Vec<Job> = std::iter::once(first).chain(queue.try_iter()).take(MAX_JOBS_PER_COMMIT).collect();
        let now = clock.now().as_millisecond();
        if now >= next_sweep {
            next_sweep = now + SWEEP_INTERVAL_MS;
            jobs.push(Job {
                work: Box::new(|tables| tables.sweep().map(|()| Box::new(|| ()) as OnCommit)),
                durable: false,
            });
        }
        match commit(&mut connection, jobs, now) {
            Ok(callbacks) => callbacks.into_iter().for_each(|callback| callback()),
            Err(error) => tracing::error!(%error, "the embedded store failed"),
        }
    }
}

fn commit(connection: &mut Connection, jobs: Vec<Job>, now: i64) -> rusqlite::Result<Vec<OnCommit>> {
    // With a write-ahead log, NORMAL survives a killed process and FULL survives a power cut.
    let level = if jobs.iter().any(|job| job.durable) { "FULL" } else { "NORMAL" };
    connection.pragma_update(None, "synchronous", level)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let tables = Tables { connection: &transaction, now };
    let callbacks = jobs.into_iter().map(|job| (job.work)(&tables)).collect::<rusqlite::Result<_>>()?;
    transaction.commit()?;
    Ok(callbacks)
}

#[async_trait]
impl Store for EmbeddedStore {
    async fn apply(&self, transaction: &Transaction) -> Result<Result<(), Refusal>> {
        let transaction = transaction.clone();
        self.run(transaction.durable, move |tables| tables.apply(&transaction)).await
    }

    async fn get(&self, keys: &[&str]) -> Result<Vec<Option<String>>> {
        let keys: Vec<String> = keys.iter().map(|key| (*key).to_owned()).collect();
        self.run(false, move |tables| keys.iter().map(|key| tables.get(key)).collect()).await
    }

    async fn scan(&self, prefix: &str) -> Result<Vec<(String, String)>> {
        let prefix = prefix.to_owned();
        self.run(false, move |tables| tables.scan(&prefix)).await
    }

    async fn peek(&self, queue: &str, limit: usize) -> Result<Backlog> {
        let queue = queue.to_owned();
        self.run(false, move |tables| tables.peek(&queue, limit)).await
    }

    async fn publish(&self, topic: &str, message: String) -> Result<()> {
        let mut subscribers = self.subscribers.lock().unwrap_or_else(PoisonError::into_inner);
        if subscribers.get(topic).is_some_and(|subscriber| subscriber.try_send(message).is_err()) {
            subscribers.remove(topic);
        }
        Ok(())
    }

    async fn subscribe(&self, topic: &str) -> Result<mpsc::Receiver<String>> {
        let (sender, receiver) = mpsc::channel(SUBSCRIPTION_BUFFER);
        self.subscribers.lock().unwrap_or_else(PoisonError::into_inner).insert(topic.to_owned(), sender);
        Ok(receiver)
    }
}
