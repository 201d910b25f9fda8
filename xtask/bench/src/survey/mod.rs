//! Everything else that `serve` does, against the sandbox, on each store, one request at a time.

mod backend;
mod routes;
mod tools;

use std::time::Duration;

use anyhow::{Context, Result};

use crate::client::Client;
use crate::load::{Load, Sample};
use crate::options::Store;
use crate::process::{Process, free_address};
use crate::report::Measurement;
use crate::{Bench, connect, name};
use backend::Backend;

struct Survey<'a> {
    bench: &'a Bench,
    store: Store,
    server: Process,
    backend: Backend,
}

pub async fn run(bench: &Bench) -> Result<()> {
    for &store in &bench.options.store {
        let address = free_address()?;
        let sandbox = bench.sandbox(&address, &[]).await?;
        let backend = Backend::start(&bench.tools, sandbox.url()).await?;
        let redis = if store == Store::Redis { Some(Process::redis().await?) } else { None };
        let mut serve = bench.serve(&address, &backend.url, redis.as_ref());
        // No person is there to approve, and large results are to come whole.
        serve.args(["--confirmation", "token", "--page-bytes", "1048576"]);
        let server = bench.cores.pinned(|| Process::start(&mut serve, address))?.listening().await?;
        let survey = Survey { bench, store, server, backend };
        tools::run(&survey).await?;
        routes::run(&survey).await?;
    }
    Ok(())
}

impl Survey<'_> {
    async fn client(&self, login: &str) -> Result<Client> {
        Ok(connect::connect(self.bench, &self.server.url(), login).await?.client)
    }

    /// `max_calls` is for what has a rate limit that no setting lifts; it then gets no warm-up.
    async fn measure(
        &self,
        title: &str,
        max_calls: Option<usize>,
        call: impl AsyncFn() -> Result<Sample>,
    ) -> Result<()> {
        if !self.bench.options.wants(title) {
            return Ok(());
        }
        let workload = format!("{title} {}", name(self.store));
        let usual = Load::new(1, self.bench.round());
        let run = async |load: Load| {
            let round = load.run(&self.server, async |_| call().await, self.backend.audit_shipped()).await;
            round.with_context(|| workload.clone())
        };
        let load = match max_calls {
            Some(max_calls) => Load { max_calls, time: Duration::from_secs(10), ..usual },
            None => run(Load { max_calls: 3, ..usual }).await.map(|_| usual)?,
        };
        self.server.forget_peak()?;
        let perf = self.bench.options.perf.as_deref();
        let _profile = perf.map(|directory| self.server.profile(directory, &workload)).transpose()?;
        let measurement = Measurement::new(&workload, "mappy-mcp", &[run(load).await?], self.server.peak_megabytes()?);
        self.bench.report.print(&measurement, None);
        Ok(())
    }
}
