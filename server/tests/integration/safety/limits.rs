use std::time::Duration;

use mappy_mcp::contract::ScopeSet;
use serde_json::{Value, json};

use super::{at_once, counts, post, with, writes};
use crate::harness::{Called, Client, World};

async fn read(client: &Client) -> Called {
    client.call("location.get", json!({"location_id": 1})).await
}

fn template(number: usize) -> Value {
    json!({"name": format!("お礼{number}"), "body": "ありがとうございます", "idempotency_key": format!("k{number}")})
}

fn report(number: usize) -> Value {
    json!({"template": "monthly", "period": {"since": "2026-01-01", "until": format!("2026-01-{:02}", number + 1)}})
}

#[tokio::test]
async fn sixty_reads_a_minute_for_each_grant() {
    let world = World::builder().default_limits().start().await;
    let owner = world.client("owner").await;
    assert_eq!(at_once((0..75).map(|_| read(&owner))).await, counts([("OK", 60), ("RATE_LIMITED", 15)]));
    let limited = read(&owner).await;
    let wait = limited.body["details"]["retry_after_seconds"].as_u64().unwrap();
    assert!(
        (1..=60).contains(&wait)
            && limited.body["retryable"] == true
            && limited.response.header("retry-after") == wait.to_string()
    );
    assert_eq!(world.mappy.requests().len(), 60);
    assert_eq!(read(&world.client("owner").await).await.code(), "OK");
    assert_eq!(owner.rpc("tools/list", json!({})).await.status, 200);
    owner.ok("review.template.create", template(0)).await;
    world.clock.advance(Duration::from_secs(wait));
    assert_eq!(read(&owner).await.code(), "OK");
}

#[tokio::test]
async fn the_window_slides_so_a_burst_cannot_straddle_it() {
    let world = World::with(&["--rate-read", "4"]).await;
    let owner = world.client("owner").await;
    for (after, calls, admitted) in [(0, 1, 1), (40, 3, 3), (21, 4, 1), (40, 4, 3)] {
        world.clock.advance(Duration::from_secs(after));
        assert_eq!(at_once((0..calls).map(|_| read(&owner))).await["OK"], admitted);
    }
}

#[tokio::test]
async fn ten_writes_a_minute_while_previews_and_replays_count_as_reads() {
    let world = World::builder().default_limits().start().await;
    let owner = world.client("owner").await;
    owner.ok("review.template.create", template(0)).await;
    assert_eq!(
        at_once((1..20).map(|number| owner.call("review.template.create", template(number)))).await,
        counts([("OK", 9), ("RATE_LIMITED", 10)])
    );
    assert_eq!(writes(&world), 10);
    assert_eq!(owner.ok("review.template.create", template(0)).await["meta"]["replayed"], true);
    owner.ok("review.template.create", with(template(50), "dry_run", true)).await;
    owner.fails("post.create", post(1..=5), "CONFIRMATION_REQUIRED").await;
    assert_eq!(at_once((0..60).map(|_| read(&owner))).await, counts([("OK", 58), ("RATE_LIMITED", 2)]));
}

#[tokio::test]
async fn a_thousand_calls_an_hour_for_each_person_with_each_client() {
    let world = World::builder().default_limits().flags(&["--rate-read", "5000"]).start().await;
    let (first, second) = (world.client("owner").await, world.client("owner").await);
    // A refused call counts too, and costs Mappy nothing.
    let cheap = async |number: usize| [&first, &second][number % 2].call("location.get", json!({})).await;
    for _ in 0..19 {
        assert_eq!(at_once((0..50).map(cheap)).await, counts([("INVALID_ARGUMENTS", 50)]));
    }
    assert_eq!(at_once((0..60).map(cheap)).await, counts([("INVALID_ARGUMENTS", 50), ("RATE_LIMITED", 10)]));
    assert_eq!(read(&first).await.body["details"]["limit"], "client");
    assert_eq!(read(&world.client("manager").await).await.code(), "OK");
    assert_eq!(read(&world.client_with("owner", ScopeSet::all(), "test-other").await).await.code(), "OK");
}

#[tokio::test]
async fn a_whole_client_can_have_a_ceiling() {
    let world = World::with(&["--rate-whole-client", "5"]).await;
    let clients = [world.client("owner").await, world.client("manager").await];
    assert_eq!(
        at_once((0..8).map(|number| read(&clients[number % 2]))).await,
        counts([("OK", 5), ("RATE_LIMITED", 3)])
    );
}

#[tokio::test]
async fn five_reports_an_hour_for_a_user_whoever_asks_and_strangers_use_none_of_them() {
    let world = World::start().await;
    let (owner, supervisor, rival) =
        (world.client("owner").await, world.client("supervisor").await, world.client("rival").await);
    for number in 0..6 {
        rival.fails("report.create", with(report(number), "user_id", 1), "FORBIDDEN_USER").await;
    }
    let results = at_once(
        (0..8)
            .map(|number| [&owner, &supervisor][number % 2].call("report.create", with(report(number), "user_id", 1))),
    )
    .await;
    assert_eq!(results, counts([("OK", 5), ("RATE_LIMITED", 3)]));
    owner.ok("report.create", with(report(9), "dry_run", true)).await;
    rival.ok("report.create", report(0)).await;
    world.clock.advance(Duration::from_secs(3_600));
    owner.ok("report.create", report(9)).await;
}

#[tokio::test]
async fn polling_has_its_own_limits_and_uses_no_other() {
    let world = World::with(&["--rate-read", "2", "--rate-write", "1", "--rate-client", "3"]).await;
    let owner = world.client("owner").await;
    let batch = json!({"batch_id": owner.data("post.create", post([1])).await["batch_id"]});
    let token =
        json!({"confirm_token": owner.data("post.create", with(post(2..=6), "dry_run", true)).await["confirm_token"]});
    assert_eq!(
        at_once((0..65).map(|_| owner.call("post.create", token.clone()))).await,
        counts([("APPROVAL_PENDING", 60), ("RATE_LIMITED", 5)])
    );
    for _ in 0..3 {
        // However slow the machine, a limit of one a second admits no more than one for each second begun.
        let started = std::time::Instant::now();
        let admitted = at_once((0..4).map(|_| owner.call("batch.status", batch.clone()))).await["OK"];
        assert!((1..=started.elapsed().as_secs() as usize + 1).contains(&admitted), "{admitted}");
        world.clock.advance(Duration::from_secs(1));
    }
    assert_eq!(read(&owner).await.code(), "OK");
}

#[tokio::test]
async fn other_methods_have_six_hundred_a_minute() {
    let world = World::builder().default_limits().start().await;
    let owner = world.client("owner").await;
    let mut statuses = Vec::new();
    for _ in 0..11 {
        statuses.extend(
            futures_util::future::join_all((0..55).map(|_| owner.rpc("ping", json!({}))))
                .await
                .iter()
                .map(|response| response.status.as_u16()),
        );
    }
    assert_eq!([200, 429].map(|status| statuses.iter().filter(|given| **given == status).count()), [600, 5]);
    assert_eq!(read(&owner).await.code(), "OK");
}
