//! Two thousand keyed writes, with a new fault in the middle of every hundred.

use std::time::Duration;

use futures_util::future::join_all;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::ledger::{self, unfinished_items};
use super::rig::{NO_RATE_LIMITS, Replica, Rig};
use super::writer::Writer;
use crate::harness::{BACKEND_SECRET, Fault, RedisServer};
use crate::programs::{Process, mappy_mcp};

const STRIKES: usize = 21;
const WRITES_A_STRIKE: usize = 100;
const WRITES: usize = STRIKES * WRITES_A_STRIKE;
const WRITE_TIMEOUT: Duration = Duration::from_secs(2);

#[tokio::test(flavor = "multi_thread")]
async fn on_two_replicas_and_redis_each_write_happens_once() {
    check(Some(RedisServer::start(&["--appendonly", "yes", "--appendfsync", "always"]).await), 2).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn on_the_embedded_store_each_write_happens_once() {
    check(None, 1).await;
}

async fn check(redis: Option<RedisServer>, replica_count: usize) {
    let timeout = WRITE_TIMEOUT.as_millis().to_string();
    let flags = [&NO_RATE_LIMITS[..], &["--write-timeout-ms", &timeout, "--read-timeout-ms", &timeout]].concat();
    let rig = Rig::new(redis.as_ref().map(RedisServer::url), &flags).await;
    let mut havoc = Havoc { rig: &rig, redis, replicas: Vec::new(), kills_in_mid_batch: 0 };
    for _ in 0..replica_count {
        havoc.replicas.push(rig.start_replica().await);
    }

    // Each hundred waits for the strike before it, and each strike for its hundred, however slow the machine is.
    let (writer, struck) = (Writer::new(&rig).await, watch::Sender::new(0));
    let writes = join_all((0..WRITES).map(async |number| {
        struck.subscribe().wait_for(|struck| *struck >= number / WRITES_A_STRIKE).await.unwrap();
        writer.write(number).await
    }));
    let strikes = async {
        for strike in 0..STRIKES {
            let midway = strike * WRITES_A_STRIKE + WRITES_A_STRIKE / 2;
            writer.begun.subscribe().wait_for(|begun| *begun >= midway).await.unwrap();
            havoc.strike(strike).await;
            struck.send_replace(strike + 1);
        }
        rig.mappy.start_worker();
    };
    let acknowledgements: Vec<String> = tokio::join!(writes, strikes).0.into_iter().flatten().collect();

    let met = writer.met();
    println!(
        "{} writes acknowledged; {} workers killed in mid-batch; {met:?}",
        acknowledgements.len(),
        havoc.kills_in_mid_batch
    );
    ledger::assert_each_happened_once(&rig, WRITES).await;
    ledger::assert_each_is_audited(&rig, &acknowledgements).await;
    assert!(acknowledgements.len() >= 2_000 && havoc.kills_in_mid_batch > 0);
    for outcome in ["HTTP 502", "OUTCOME_UNKNOWN", "IN_PROGRESS", "replayed", "APPROVAL_PENDING", "APPROVAL_DECLINED"] {
        assert!(met.contains_key(outcome), "the faults never caused {outcome}: {met:?}");
    }
    assert!(!met.contains_key("INVALID_CONFIRM_TOKEN"), "an approval was lost");
    rig.assert_nothing_panicked(havoc.replicas).await;
}

struct Havoc<'a> {
    rig: &'a Rig,
    redis: Option<RedisServer>,
    replicas: Vec<Replica>,
    kills_in_mid_batch: usize,
}

impl Havoc<'_> {
    async fn strike(&mut self, number: usize) {
        match (number % 5, &mut self.redis) {
            (1, _) => self.break_the_backend(),
            (2, Some(redis)) => {
                redis.kill();
                redis.revive().await;
            }
            (3, _) => {
                // The replica that is killed next leaves unshipped events behind.
                self.rig.mappy.always("/audit-events", Fault::answer(503, "Service Unavailable"));
                self.kill_a_worker().await;
            }
            _ => {
                self.rig.retire(self.replicas.remove(0)).await;
                self.rig.mappy.recover();
                self.replicas.push(self.rig.start_replica().await);
            }
        }
    }

    fn break_the_backend(&self) {
        // It reaches Mappy only after the server has given up on it, and so races the retry.
        let late = CancellationToken::new();
        let faults = [
            Fault::Hold(late.clone()),
            Fault::stall(),
            Fault::CommitThenStall,
            Fault::CommitThenDrop,
            Fault::CommitThenAnswer(500, "<h1>Server Error</h1>".into()),
            Fault::CommitThenAnswer(200, "<h1>Maintenance</h1>".into()),
            Fault::answer(502, "Bad Gateway"),
        ];
        self.rig.mappy.next(faults.iter().cycle().take(3 * faults.len()).cloned());
        tokio::spawn(async move {
            tokio::time::sleep(WRITE_TIMEOUT + Duration::from_secs(1)).await;
            late.cancel();
        });
    }

    /// The worker is a process of its own on the sandbox's database, as Laravel's queue worker is. Work piles up while
    /// none runs, and workers are killed until one dies in the middle of a batch.
    async fn kill_a_worker(&mut self) {
        let mappy = &self.rig.mappy;
        let finished = || mappy.count("SELECT count(finished_at) FROM batch_items");
        let torn = "SELECT count(*) FROM (SELECT 1 FROM batch_items GROUP BY batch_id
                    HAVING count(started_at) > 0 AND count(finished_at) < count(*))";
        let mut sandbox = mappy_mcp();
        sandbox.args(["sandbox", "--listen", "127.0.0.1:0", "--backend-secret", BACKEND_SECRET]);
        sandbox.arg("--data-dir").arg(&mappy.data_dir);
        while unfinished_items(self.rig) > 0 {
            let (before, mut worker) = (finished(), Process::start(&mut sandbox));
            worker.wait_for("the worker to finish an item", |_| (finished() > before).then_some(())).await;
            worker.kill().await;
            if mappy.count(torn) > 0 {
                self.kills_in_mid_batch += 1;
                return;
            }
        }
    }
}
