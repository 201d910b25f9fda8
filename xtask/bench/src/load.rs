//! Closed-loop load: each connection sends its next request once it has checked the answer to the last.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures_util::future::try_join_all;

use crate::process::Process;

/// What one checked exchange took, without the check.
pub struct Sample {
    pub latency: Duration,
    pub bytes: usize,
}

pub struct Round {
    pub cpu: Duration,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Copy)]
pub struct Load {
    pub connections: usize,
    pub time: Duration,
    pub max_calls: usize,
}

impl Load {
    pub fn new(connections: usize, time: Duration) -> Self {
        Self { connections, time, max_calls: usize::MAX }
    }

    /// `call` gets its connection's number. `settle` waits for work that the calls left behind, which counts too.
    pub async fn run(
        self,
        server: &Process,
        call: impl AsyncFn(usize) -> Result<Sample>,
        settle: impl Future<Output = Result<()>>,
    ) -> Result<Round> {
        let (cpu_before, started) = (server.cpu()?, Instant::now());
        let (samples, calls) = (RefCell::new(Vec::new()), Cell::new(0));
        let connection = async |number| {
            while calls.replace(calls.get() + 1) < self.max_calls {
                let sample = call(number).await?;
                samples.borrow_mut().push(sample);
                if started.elapsed() >= self.time {
                    break;
                }
            }
            anyhow::Ok(())
        };
        let failed = || format!("a call failed; the server's log ends:\n{}", server.log_tail());
        try_join_all((0..self.connections).map(connection)).await.with_context(failed)?;
        tokio::time::timeout(Duration::from_secs(60), settle).await.context("audit events were not shipped")??;
        Ok(Round { cpu: server.cpu()? - cpu_before, samples: samples.into_inner() })
    }
}
