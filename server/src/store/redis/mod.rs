//! The store for replicas: Redis 7 or Valkey, not in cluster mode. A transaction is one script, so one round trip.

mod link;

use std::time::Duration;

use async_trait::async_trait;
use futures_util::StreamExt;
use redis::aio::MultiplexedConnection;
use redis::{Client, Cmd, ErrorKind, FromRedisValue, RedisResult, Script, ServerErrorKind, Value, cmd};
use tokio::sync::mpsc;

use super::{
    Backlog, Check, Mutation, QueueItem, Refusal, Result, SUBSCRIPTION_BUFFER, Store, StoreError, Transaction,
};
use crate::clock::Clock;
use crate::crypto::Secret;
use link::{Link, TIMEOUT};

const PREFIX: &str = "mappy-mcp:";
const REPLICA_WAIT: Duration = Duration::from_secs(1);
const SUBSCRIPTION_PING: Duration = Duration::from_secs(5);

// With a shebang, Redis refuses a script up front when it is out of memory or read-only, and never half runs it.
const APPLY: &str = concat!("#!lua\n", include_str!("clock.lua"), include_str!("apply.lua"));
const GET: &str = concat!("#!lua flags=no-writes\n", include_str!("clock.lua"), include_str!("get.lua"));

pub struct RedisStore {
    client: Client,
    link: Link,
    /// WAIT blocks its connection, which must not hold up reads.
    durable_link: Link,
    apply: Script,
    get: Script,
    clock: Clock,
}

fn prefixed(key: &str) -> String {
    [PREFIX, key].concat()
}

impl RedisStore {
    pub async fn open(url: &Secret, clock: Clock) -> Result<Self> {
        let client = Client::open(url.expose())?;
        let (link, durable_link) = (Link::new(&client)?, Link::new(&client)?);
        let store = Self { client, link, durable_link, apply: Script::new(APPLY), get: Script::new(GET), clock };
        store.get(&[]).await?;
        Ok(store)
    }

    fn call<'a>(&self, script: &Script, keys: impl Iterator<Item = &'a str> + Clone) -> Cmd {
        let mut call = Cmd::with_capacity(32, 1024);
        call.arg("EVALSHA").arg(script.get_hash()).arg(keys.clone().count());
        for key in keys {
            call.arg(prefixed(key));
        }
        call.arg(self.clock.now().as_millisecond());
        call
    }

    fn encode(&self, transaction: &Transaction) -> Cmd {
        let Transaction { checks, writes, durable } = transaction;
        let keys = checks.iter().map(|(_, key, _)| key.as_str()).chain(writes.iter().map(|(key, _)| key.as_str()));
        let mut call = self.call(&self.apply, keys);
        call.arg(u8::from(*durable)).arg(checks.len());
        let ms = |duration: &Duration| duration.as_millis() as u64;
        let list = |items: &[String]| serde_json::Value::from(items).to_string();
        for (_, _, check) in checks {
            match check {
                Check::Present => call.arg("present"),
                Check::Absent => call.arg("absent"),
                Check::Holds(expected) => call.arg("holds").arg(expected),
                Check::Rate { limit, window } => call.arg("rate").arg(limit).arg(ms(window)),
                Check::SetHasRoom { members, max } => call.arg("room").arg(list(members)).arg(max),
                Check::QueueShorterThan(bound) => call.arg("short").arg(bound),
            };
        }
        for (_, write) in writes {
            match write {
                Mutation::Put { value, ttl: Some(ttl) } => call.arg("put").arg(value).arg(ms(ttl)),
                Mutation::Put { value, ttl: None } => call.arg("keep").arg(value),
                Mutation::Delete => call.arg("delete"),
                Mutation::Prolong(ttl) => call.arg("prolong").arg(ms(ttl)),
                Mutation::AddToSet { members, owner, ttl } => {
                    call.arg("add").arg(list(members)).arg(owner).arg(ms(ttl))
                }
                Mutation::RemoveFromSet { owner } => call.arg("remove").arg(owner),
                Mutation::Enqueue(body) => call.arg("enqueue").arg(body),
                Mutation::Dequeue(ids) => call.arg("dequeue").arg(list(ids)),
            };
        }
        call
    }
}

/// Runs a script's call, loading the script first if this Redis has not seen it.
async fn evaluate<T: FromRedisValue>(
    script: &Script,
    call: &Cmd,
    connection: &mut MultiplexedConnection,
) -> RedisResult<T> {
    match call.query_async(connection).await {
        Err(error) if error.kind() == ErrorKind::Server(ServerErrorKind::NoScript) => {
            Box::pin(script.load_async(connection)).await?;
            call.query_async(connection).await
        }
        result => result,
    }
}

#[async_trait]
impl Store for RedisStore {
    async fn apply(&self, transaction: &Transaction) -> Result<Result<(), Refusal>> {
        let call = self.encode(transaction);
        let link = if transaction.durable { &self.durable_link } else { &self.link };
        link.run(async |mut connection| match evaluate(&self.apply, &call, &mut connection).await? {
            Value::Int(0) => Ok(Ok(Ok(()))),
            Value::Int(replicas) => {
                let mut wait = cmd("WAIT");
                let acknowledged: i64 =
                    wait.arg(replicas).arg(REPLICA_WAIT.as_millis() as u64).query_async(&mut connection).await?;
                let behind = || StoreError(format!("{acknowledged} of {replicas} Redis replicas acknowledged a write"));
                Ok(if acknowledged >= replicas { Ok(Ok(())) } else { Err(behind()) })
            }
            refusal => {
                let (number, wait_ms): (usize, u64) = redis::from_redis_value(refusal)?;
                Ok(Ok(Err(transaction.refusal(number - 1, wait_ms))))
            }
        })
        .await?
    }

    async fn get(&self, keys: &[&str]) -> Result<Vec<Option<String>>> {
        let call = self.call(&self.get, keys.iter().copied());
        self.link.run(async |mut connection| evaluate(&self.get, &call, &mut connection).await).await
    }

    async fn scan(&self, prefix: &str) -> Result<Vec<(String, String)>> {
        let pattern: String = prefixed(prefix).chars().flat_map(|char| ['\\', char]).chain(['*']).collect();
        // SCAN may return a key twice.
        let mut found = std::collections::BTreeMap::new();
        let mut cursor = 0_u64;
        loop {
            let mut scan = cmd("SCAN");
            scan.arg(cursor).arg("MATCH").arg(&pattern).arg("COUNT").arg(1000).arg("TYPE").arg("string");
            let (next, keys): (u64, Vec<String>) =
                self.link.run(async |mut connection| scan.query_async(&mut connection).await).await?;
            let keys: Vec<&str> = keys.iter().filter_map(|key| key.strip_prefix(PREFIX)).collect();
            let values = self.get(&keys).await?;
            found.extend(keys.into_iter().zip(values).filter_map(|(key, value)| Some((key.to_owned(), value?))));
            cursor = next;
            if cursor == 0 {
                return Ok(found.into_iter().collect());
            }
        }
    }

    async fn peek(&self, queue: &str, limit: usize) -> Result<Backlog> {
        let mut both = redis::pipe();
        both.cmd("XLEN")
            .arg(prefixed(queue))
            .cmd("XRANGE")
            .arg(prefixed(queue))
            .arg("-")
            .arg("+")
            .arg("COUNT")
            .arg(limit.max(1));
        let (length, entries): (u64, Vec<(String, (String, String))>) =
            self.link.run(async |mut connection| both.query_async(&mut connection).await).await?;
        Ok(Backlog {
            length,
            items: entries.into_iter().take(limit).map(|(id, (_, body))| QueueItem { id, body }).collect(),
        })
    }

    async fn publish(&self, topic: &str, message: String) -> Result<()> {
        let mut publish = cmd("PUBLISH");
        publish.arg(prefixed(topic)).arg(message);
        self.link.run(async |mut connection| publish.exec_async(&mut connection).await).await
    }

    async fn subscribe(&self, topic: &str) -> Result<mpsc::Receiver<String>> {
        let subscribe = async {
            let mut subscription = self.client.get_async_pubsub().await?;
            subscription.subscribe(prefixed(topic)).await.map(|()| subscription.split())
        };
        let timed_out = |_| StoreError("subscribing timed out".into());
        let (mut control, mut messages) = tokio::time::timeout(TIMEOUT, subscribe).await.map_err(timed_out)??;
        let (sender, receiver) = mpsc::channel(SUBSCRIPTION_BUFFER);
        tokio::spawn(async move {
            // Only a ping shows that a quiet connection is still there.
            let mut pings = tokio::time::interval(SUBSCRIPTION_PING);
            loop {
                let alive = tokio::select! {
                    message = messages.next() => match message.and_then(|message| message.get_payload().ok()) {
                        Some(message) => sender.send(message).await.is_ok(),
                        None => false,
                    },
                    _ = pings.tick() => matches!(tokio::time::timeout(TIMEOUT, control.ping::<redis::Value>()).await, Ok(Ok(_))),
                    () = sender.closed() => false,
                };
                if !alive {
                    break;
                }
            }
        });
        Ok(receiver)
    }
}
