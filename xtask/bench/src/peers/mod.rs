//! mappy-mcp beside its peers. Each workload gets fresh servers, which then take turns round by round.

mod connection;
mod contender;
mod workload;

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::canned::{self, Data};
use crate::client::{http, timed};
use crate::load::{Load, Round, Sample};
use crate::options::Server;
use crate::report::Measurement;
use crate::{Bench, name};
use contender::{Contender, Stage};
use workload::Workload;

/// The name, what is called, and by how many connections.
const WORKLOADS: [(&str, Workload, usize); 6] = [
    ("small", Workload::Small, 32),
    ("page", Workload::Page, 32),
    ("large", Workload::Large, 4),
    ("list", Workload::List, 32),
    ("write", Workload::Write, 32),
    ("memory", Workload::Page, 256),
];
const STARTS: usize = 9;

pub async fn run(bench: &Bench) -> Result<()> {
    let data = Data::new(bench);
    let backend_url = canned::start(&data).await?;
    for (title, workload, connections) in WORKLOADS.into_iter().filter(|(title, ..)| bench.options.wants(title)) {
        let stage = Stage::new(bench, &data, &backend_url).await?;
        compare(&stage, title, workload, Load::new(connections, bench.round())).await?;
    }
    if bench.options.wants("start") && bench.options.server.contains(&Server::MappyMcp) {
        time_starts(&Stage::new(bench, &data, &backend_url).await?).await?;
    }
    Ok(())
}

async fn compare(stage: &Stage<'_>, title: &str, workload: Workload, load: Load) -> Result<()> {
    let options = &stage.bench.options;
    let mut contenders = Vec::new();
    for server in &options.server {
        let contender = Contender::start(stage, *server, load.connections).await?;
        workload.round(&contender, Load { time: load.time.min(Duration::from_millis(500)) / 2, ..load }).await?;
        let profile = |directory| contender.process.profile(directory, &format!("{title} {}", name(*server)));
        contenders.push((options.perf.as_deref().map(profile).transpose()?, contender, Vec::new()));
    }
    for _ in 0..if options.quick { 3 } else { 5 } {
        for (_, contender, rounds) in &mut contenders {
            rounds.push(workload.round(contender, load).await?);
        }
    }
    let mut ours = None;
    for (profile, Contender { server, process, .. }, rounds) in contenders {
        drop(profile);
        let measurement = Measurement::new(title, &name(server), &rounds, process.peak_megabytes()?);
        ours = ours.or((server == Server::MappyMcp).then_some(measurement.cpu_us));
        stage.bench.report.print(&measurement, ours);
    }
    Ok(())
}

/// From starting `serve` to the answer of `/ready`, which asks the store.
async fn time_starts(stage: &Stage<'_>) -> Result<()> {
    let (mut rounds, mut megabytes, http) = (Vec::new(), 0.0, http()?);
    for _ in 0..STARTS {
        let started = Instant::now();
        let process = stage.launch(Server::MappyMcp).await?;
        let (sample, _) = timed(http.get(format!("{}/ready", process.url()))).await?;
        rounds.push(Round { samples: vec![Sample { latency: started.elapsed(), ..sample }], cpu: process.cpu()? });
        megabytes = process.peak_megabytes()?;
    }
    stage.bench.report.print(&Measurement::new("start", &name(Server::MappyMcp), &rounds, megabytes), None);
    Ok(())
}
