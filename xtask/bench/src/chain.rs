//! One post to a whole chain of the sandbox's: how long its preview and its approval page take, and in how much memory.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::client::{ToolResult, result, timed};
use crate::connect::{Connection, connect, ticked};
use crate::load::{Load, Sample};
use crate::options::Store;
use crate::process::{Process, free_address};
use crate::report::Measurement;
use crate::{Bench, name};

const SIZES: [usize; 3] = [200, 1_000, 2_000];
const LARGEST: usize = SIZES[SIZES.len() - 1];
const CALLS: usize = 3;

pub async fn run(bench: &Bench) -> Result<()> {
    for &store in &bench.options.store {
        let address = free_address()?;
        let sandbox = bench.seeded_sandbox(&address, LARGEST).await?;
        let redis = if store == Store::Redis { Some(Process::redis().await?) } else { None };
        let mut serve = bench.serve(&address, &sandbox.url(), redis.as_ref());
        let server = bench.cores.pinned(|| Process::start(&mut serve, address))?.listening().await?;
        let owner = connect(bench, &server.url(), "owner").await?;
        let chain = Chain { owner, previews: Cell::new(0), approval_url: RefCell::default(), page: RefCell::default() };

        // The memory is the peak since the server started, so the last line has the figure for the whole run.
        let measure = async |title: String, max_calls: usize, call: Call| {
            let workload = format!("{title} {}", name(store));
            let load = Load { connections: 1, time: Duration::from_secs(60), max_calls };
            let round = load.run(&server, async |_| chain.call(call).await, async { Ok(()) }).await;
            let measurement =
                Measurement::new(&workload, "mappy-mcp", &[round.context(workload.clone())?], server.peak_megabytes()?);
            if bench.options.wants(&title) {
                bench.report.print(&measurement, None);
            }
            anyhow::Ok(())
        };
        for size in SIZES {
            measure(format!("preview {size}"), CALLS, Call::Preview(size)).await?;
            measure(format!("page {size}"), CALLS, Call::Page).await?;
        }
        measure(format!("approve {LARGEST}"), 1, Call::Approve).await?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Call {
    Preview(usize),
    Page,
    Approve,
}

struct Chain {
    owner: Connection,
    previews: Cell<usize>,
    /// Of the last preview.
    approval_url: RefCell<String>,
    page: RefCell<String>,
}

impl Chain {
    async fn call(&self, call: Call) -> Result<Sample> {
        match call {
            Call::Preview(size) => self.preview(size).await,
            Call::Page => self.page().await,
            Call::Approve => self.approve().await,
        }
    }

    /// A post of nearly the most characters, which differs at each store and from each earlier preview.
    async fn preview(&self, size: usize) -> Result<Sample> {
        let number = self.previews.replace(self.previews.get() + 1);
        let body = "季節のメニューのご案内です。".repeat(102);
        let post = json!({
            "summary": format!("{{{{location.title}}}}より（{number}）\n{body}\n{{{{location.address}}}}"),
            "call_to_action": {"action_type": "BOOK", "url": "https://salon.example.com/book/{{location.code}}"},
        });
        let except = Vec::from_iter((1..=120).chain(1_001..).take(LARGEST).skip(size));
        let mut input = json!({"locations": {"all": true}, "post": post, "dry_run": true});
        if !except.is_empty() {
            input["locations"]["except"] = except.into();
        }
        let (sample, answer) = timed(self.owner.client.call("post.create", &input)).await?;
        let preview: Value = result::<ToolResult>(&answer)?.data()?.parse()?;
        ensure!(preview["counts"]["items"] == size, "a wrong preview: {}", preview["counts"]);
        self.approval_url.replace(preview["approval_url"].as_str().context("no approval_url")?.into());
        Ok(sample)
    }

    async fn page(&self) -> Result<Sample> {
        let url = self.approval_url.borrow().clone();
        let (sample, page) = self.owner.open(&url).await?;
        let page = String::from_utf8(page.into())?;
        ensure!(page.trim_end().ends_with("</html>") && !ticked(&page).is_empty(), "not a whole approval page");
        self.page.replace(page);
        Ok(sample)
    }

    async fn approve(&self) -> Result<Sample> {
        let (page, url, started) = (self.page.take(), self.approval_url.take(), std::time::Instant::now());
        let (sample, after) = self.owner.approve(&url, &page).await?;
        let has_run = |ending| String::from_utf8_lossy(&after).contains(&format!(r#"data-ending="{ending}""#));
        ensure!(["running", "partial"].into_iter().any(has_run), "the write did not run");
        Ok(Sample { latency: started.elapsed(), ..sample })
    }
}
