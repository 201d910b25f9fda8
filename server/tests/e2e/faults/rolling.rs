//! A rolling restart under load, by clients that never try a call twice.

use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::future::join_all;
use serde_json::json;
use tokio::net::TcpStream;
use tokio_util::sync::CancellationToken;

use super::rig::{NO_RATE_LIMITS, Rig};
use crate::harness::{Client, Fault, RedisServer, eventually};

const CALLERS: usize = 4;

#[tokio::test(flavor = "multi_thread")]
async fn a_rolling_restart_fails_no_call() {
    let redis = RedisServer::start(&[]).await;
    let flags = [&NO_RATE_LIMITS[..], &["--drain-ms", "4000", "--write-timeout-ms", "120000"]].concat();
    let rig = Rig::new(Some(redis.url()), &flags).await;
    let mut replicas = vec![rig.start_replica().await, rig.start_replica().await];
    let (owner, rounds, stop) = (rig.client("owner").await, AtomicUsize::new(0), CancellationToken::new());

    let load = join_all((0..CALLERS).map(async |_| {
        while !stop.is_cancelled() {
            let round = rounds.fetch_add(1, Ordering::Relaxed);
            owner.ok("location.get", json!({"location_id": 1 + round % 90})).await;
            owner.ok("review.template.create", json!({"name": format!("rolling {round}"), "body": "本文"})).await;
        }
    }));
    let restarts = async {
        for review_id in [3, 4] {
            let mut old = replicas.remove(0);
            // A write that is still at Mappy when the replica closes its port, and an open event stream.
            let (held, mut direct) = (CancellationToken::new(), Client::clone(&owner));
            direct.url = format!("{}/mcp", old.url);
            let path = if review_id == 3 { "/reviews/3/reply$" } else { "/reviews/4/reply$" };
            rig.mappy.always(path, Fault::Hold(held.clone()));
            let stream = crate::harness::http().get(format!("{}/sse", old.url)).bearer_auth(owner.token()).send();
            let stream = stream.await.unwrap().error_for_status().unwrap();
            let slow_write =
                direct.ok("review.reply", json!({"review_id": review_id, "reply": "ありがとうございます"}));
            let stopping = async {
                let has_arrived =
                    || rig.mappy.requests().iter().any(|seen| seen.path.ends_with(path.trim_end_matches('$')));
                eventually("the slow write to reach Mappy", async || has_arrived().then_some(())).await;
                let address = old.url.trim_start_matches("http://");
                let release = async {
                    eventually("the port to close", async || TcpStream::connect(address).await.err()).await;
                    held.cancel();
                };
                tokio::join!(old.process.terminate(), release).0
            };
            let (_, ended) = tokio::join!(slow_write, stopping);
            assert!(ended.success() && !old.process.log().contains("unfinished"), "{}", old.process.log());
            assert!(stream.text().await.unwrap().contains("event: endpoint"), "the stream ends cleanly");
            rig.retire(old).await;
            replicas.push(rig.start_replica().await);
        }
        for replica in &mut replicas {
            replica.process.wait_for("a call on a new replica", |log| log.contains(r#""call""#).then_some(())).await;
        }
        stop.cancel();
    };
    tokio::join!(load, restarts);

    let saved = rig.mappy.count("SELECT count(*) FROM reply_templates WHERE name LIKE 'rolling %'");
    println!("{saved} rounds of a read and a write");
    assert_eq!(saved as usize, rounds.into_inner());
    rig.assert_nothing_panicked(replicas).await;
}
