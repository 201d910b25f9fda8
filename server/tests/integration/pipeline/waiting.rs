//! `wait_seconds`, and the lists of a large batch.

use std::time::Duration;

use mappy_mcp::contract::ToolId;
use serde_json::{Value, json};

use crate::harness::{Fault, World, eventually};

fn batch(status: &str) -> Value {
    let mut batch: Value = ToolId::BatchStatus.tool().examples[0].output.parse().unwrap();
    batch["status"] = status.into();
    batch
}

fn answer(status: &str) -> Fault {
    Fault::answer(200, json!({"data": batch(status)}))
}

fn waiting(seconds: u8) -> Value {
    json!({"batch_id": "a", "wait_seconds": seconds})
}

#[tokio::test]
async fn a_wait_ends_with_the_batch_and_is_one_call() {
    let world = World::builder().default_limits().start().await;
    let client = world.client("owner").await;
    world.mappy.next(["queued", "processing", "done", "failed"].map(answer));
    assert_eq!(client.data("batch.status", waiting(25)).await["status"], "done");
    let queries: Vec<_> = world.mappy.requests().into_iter().map(|seen| seen.query).collect();
    assert_eq!(queries, ["", "", ""]);
    assert_eq!(world.audit_trail().await.iter().filter(|event| event["tool"] == "batch.status").count(), 1);
}

#[tokio::test]
async fn a_wait_that_runs_out_or_meets_a_fault_gives_the_last_answer() {
    let world = World::start().await;
    let client = world.client("owner").await;
    world.mappy.always("/batches/", answer("processing"));
    for (arguments, polls) in [(json!({"batch_id": "a"}), 1..=1), (waiting(0), 1..=1), (waiting(1), 1..=3)] {
        let before = world.mappy.requests().len();
        world.clock.advance(Duration::from_secs(1));
        assert_eq!(client.data("batch.status", arguments).await["status"], "processing");
        assert!(polls.contains(&(world.mappy.requests().len() - before)));
    }
    world.mappy.recover();
    let refusal = |status, code| Fault::answer(status, json!({"error_code": code}));
    world.mappy.next([answer("queued"), refusal(429, "RATE_LIMITED"), answer("queued"), refusal(404, "NOT_FOUND")]);
    world.clock.advance(Duration::from_secs(1));
    assert_eq!(client.data("batch.status", waiting(25)).await["status"], "queued");
    world.clock.advance(Duration::from_secs(1));
    client.fails("batch.status", waiting(25), "NOT_FOUND").await;
}

#[tokio::test]
async fn a_wait_holds_no_slot_at_mappy_and_ends_when_the_replica_drains() {
    let world = World::with(&["--backend-concurrency", "1"]).await;
    let client = world.client("owner").await;
    world.mappy.always("/batches/", answer("processing"));
    let meanwhile = async {
        eventually("the first poll", async || world.mappy.requests().pop()).await;
        client.ok("location.get", json!({"location_id": 1})).await;
        world.app().draining.cancel();
    };
    let (waited, ()) = tokio::join!(client.data("batch.status", waiting(25)), meanwhile);
    assert_eq!(waited["status"], "processing");
    // A whole wait asks ten times.
    assert!(world.mappy.requests().len() < 8);
}

#[tokio::test]
async fn a_list_of_over_100_rows_is_cut_to_20_and_the_result_says_so() {
    let world = World::start().await;
    let client = world.client("owner").await;
    for (rows, notice) in [(100, None), (101, Some("failures: 101")), (10_000, Some("failures: 10000"))] {
        let mut data = batch("partial");
        data["failures"][0]["message"] = "あ".repeat(150).into();
        (data["failures"], data["failure_count"]) = (vec![data["failures"][0].clone(); rows].into(), rows.into());
        world.mappy.next([Fault::answer(200, json!({"data": data}))]);
        world.clock.advance(Duration::from_secs(1));
        let result = client.ok("batch.status", json!({"batch_id": "a"})).await;
        data["failures"].as_array_mut().unwrap().truncate(if notice.is_some() { 20 } else { 100 });
        assert_eq!(result["data"], data);
        assert_eq!(result["meta"]["notice"].as_str().map(|said| said.contains(notice.unwrap())), notice.map(|_| true));
    }
}
