//! One connection to Redis that is made again after any failure.
//!
//! The library's connection manager keeps a connection that times out or answers READONLY, which is how the old
//! primary looks after a failover.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use redis::aio::MultiplexedConnection;
use redis::{AsyncConnectionConfig, Client, RedisError, RedisResult};

use crate::store::{FORMAT, Result, StoreError, check_format};

pub const TIMEOUT: Duration = Duration::from_secs(3);

pub struct Link {
    client: Client,
    connection: Mutex<Option<MultiplexedConnection>>,
    /// Held while connecting. Those who waited for a failed attempt share its error instead of each trying in turn.
    last_failure: tokio::sync::Mutex<Option<(Instant, StoreError)>>,
}

impl From<RedisError> for StoreError {
    fn from(error: RedisError) -> Self {
        Self(error.to_string())
    }
}

impl Link {
    pub fn new(client: Client) -> Self {
        Self { client, connection: Mutex::default(), last_failure: tokio::sync::Mutex::default() }
    }

    pub async fn run<T, F: Future<Output = RedisResult<T>>>(
        &self,
        work: impl FnOnce(MultiplexedConnection) -> F,
    ) -> Result<T> {
        let existing = self.current().clone();
        let connection = match existing {
            Some(connection) => connection,
            None => Box::pin(self.reconnect()).await?,
        };
        work(connection).await.map_err(|error| {
            self.current().take();
            error.into()
        })
    }

    fn current(&self) -> MutexGuard<'_, Option<MultiplexedConnection>> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn reconnect(&self) -> Result<MultiplexedConnection> {
        let asked = Instant::now();
        let mut last_failure = self.last_failure.lock().await;
        if let Some(connection) = self.current().clone() {
            return Ok(connection);
        }
        if let Some((_, error)) = last_failure.as_ref().filter(|(failed, _)| *failed >= asked) {
            return Err(error.clone());
        }
        let connection =
            self.connect().await.inspect_err(|error| *last_failure = Some((Instant::now(), error.clone())))?;
        Ok(self.current().insert(connection).clone())
    }

    async fn connect(&self) -> Result<MultiplexedConnection> {
        let config =
            AsyncConnectionConfig::new().set_connection_timeout(Some(TIMEOUT)).set_response_timeout(Some(TIMEOUT));
        let mut connection = self.client.get_multiplexed_async_connection_with_config(&config).await?;
        // As a write, this also fails on a replica.
        let mut mark = redis::cmd("SET");
        mark.arg(super::full("format")).arg(FORMAT).arg("NX").arg("GET");
        check_format(mark.query_async::<Option<u32>>(&mut connection).await?.unwrap_or(FORMAT))?;
        Ok(connection)
    }
}
