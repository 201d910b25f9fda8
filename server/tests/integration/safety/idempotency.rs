use std::time::Duration;

use mappy_mcp::safety::approval::Verdict;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::{at_once, post, with, writes};
use crate::harness::{Fault, World, eventually};

fn template(name: &str, key: Option<&str>) -> Value {
    json!({"name": name, "body": "ありがとうございます", "idempotency_key": key})
}

const CREATE: &str = "review.template.create";

async fn until_mappy_has(world: &World, requests: usize) {
    eventually("the request to reach Mappy", async || (world.mappy.requests().len() >= requests).then_some(())).await;
}

#[tokio::test]
async fn fifty_calls_at_once_with_one_key_write_once() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let results = at_once((0..50).map(|_| owner.call(CREATE, template("お礼", Some("k"))))).await;
    assert!(
        results.contains_key("OK") && results.keys().all(|code| ["OK", "IN_PROGRESS"].contains(&code.as_str())),
        "{results:?}"
    );
    assert_eq!((writes(&world), world.mappy.requests().len()), (1, 1));
}

#[tokio::test]
async fn a_key_replays_for_a_day_and_refuses_other_arguments() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let first = owner.ok(CREATE, template("お礼", Some("k"))).await;
    assert!(first["meta"].get("replayed").is_none());
    owner.fails(CREATE, template("別のお礼", Some("k")), "IDEMPOTENCY_CONFLICT").await;
    world.clock.advance(Duration::from_secs(23 * 3_600));
    let replay = world.client("owner").await.ok(CREATE, with(template(" お礼 ", Some("k")), "user_id", "1")).await;
    assert_eq!((&replay["data"], &replay["meta"]["replayed"]), (&first["data"], &json!(true)));
    assert_eq!(writes(&world), 1);
    world.clock.advance(Duration::from_secs(3_600));
    assert_ne!(owner.data(CREATE, template("お礼", Some("k"))).await, first["data"]);
}

#[tokio::test]
async fn equal_keys_do_not_meet_across_tenants_users_tools_or_spellings() {
    let world = World::start().await;
    let (owner, rival, agency) =
        (world.client("owner").await, world.client("rival").await, world.client("agency").await);
    let same = template("お礼", Some("ハハ"));
    let calls = [
        (&owner, CREATE, same.clone()),
        (&rival, CREATE, same.clone()),
        (&agency, CREATE, with(same.clone(), "user_id", 101)),
        (&agency, CREATE, with(same, "user_id", 102)),
        (&owner, CREATE, template("お礼", Some("パパ"))),
        (&owner, "post.create", with(post([1]), "idempotency_key", "ハハ")),
    ];
    for (client, tool, arguments) in calls {
        assert!(client.ok(tool, arguments).await["meta"].get("replayed").is_none());
    }
    assert_eq!(writes(&world), 6);
}

#[tokio::test]
async fn without_a_key_only_a_creation_replays_and_only_for_two_minutes() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    owner.ok(CREATE, template("お礼", None)).await;
    assert_eq!(owner.ok(CREATE, template("お礼", None)).await["meta"]["replayed"], true);
    world.clock.advance(Duration::from_secs(120));
    owner.ok(CREATE, template("お礼", None)).await;
    assert_eq!(writes(&world), 2);
    for description in ["A", "B", "A"] {
        owner.ok("location.update", json!({"location_id": 1, "changes": {"description": description}})).await;
    }
    assert_eq!(owner.data("location.get", json!({"location_id": 1})).await["description"], "A");
}

#[tokio::test]
async fn an_unknown_outcome_is_settled_by_the_same_call_with_any_key_or_none() {
    let world = World::with(&["--write-timeout-ms", "1500"]).await;
    let owner = world.client("owner").await;
    let faults = [
        Fault::CommitThenStall,
        Fault::CommitThenDrop,
        Fault::CommitThenAnswer(500, "Server Error".into()),
        Fault::CommitThenAnswer(200, "<html>".into()),
    ];
    let mut written = 0;
    for fault in faults {
        for retry_key in ["same", "new", "none"] {
            written += 1;
            let (name, key, new_key) = (format!("お礼{written}"), format!("k{written}"), format!("new{written}"));
            world.mappy.next([fault.clone()]);
            assert_eq!(owner.fails(CREATE, template(&name, Some(&key)), "OUTCOME_UNKNOWN").await["retryable"], true);
            eventually("the commit", async || (writes(&world) == written).then_some(())).await;
            world.clock.advance(Duration::from_secs(20 * 3_600));
            let retry_key = [("same", key.as_str()), ("new", &new_key)]
                .into_iter()
                .find(|(kind, _)| *kind == retry_key)
                .map(|(_, key)| key);
            for key in [retry_key, Some(&format!("third{written}")), None] {
                assert_eq!(owner.ok(CREATE, template(&name, key)).await["meta"]["replayed"], true, "{fault:?} {key:?}");
            }
            assert_eq!(writes(&world), written);
        }
    }
}

#[tokio::test]
async fn an_unknown_outcome_stays_unknown_until_mappy_itself_answers() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    world.mappy.next([502, 429, 404, 500].map(|status| Fault::answer(status, "")));
    for _ in 0..4 {
        owner.fails(CREATE, template("お礼", None), "OUTCOME_UNKNOWN").await;
    }
    assert!(owner.ok(CREATE, template("お礼", None)).await["meta"].get("replayed").is_none());
    let requests = world.mappy.requests();
    let [first, settlements @ .., second] = &requests[..] else { unreachable!() };
    let settle = format!("/api/mcp/operations/{}/settle", first.body["operation_id"].as_str().unwrap());
    assert_eq!(Vec::from_iter(settlements.iter().map(|seen| &seen.path)), [&settle; 4]);
    assert_ne!(second.body["operation_id"], first.body["operation_id"]);
    assert_eq!(writes(&world), 1);
}

#[tokio::test]
async fn an_approved_write_in_doubt_is_settled_without_a_second_one() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let approved = async || {
        let preview = owner.data("post.create", with(post(1..=5), "dry_run", true)).await;
        world.decide(&preview["approval_url"], "owner", Verdict::Approved).await;
        json!({"confirm_token": preview["confirm_token"]})
    };
    let first = approved().await;
    world.mappy.next([Fault::CommitThenDrop]);
    owner.fails("post.create", first.clone(), "OUTCOME_UNKNOWN").await;
    let second = approved().await;
    for (token, later) in [(&second, 0), (&second, 300), (&first, 3_600)] {
        world.clock.advance(Duration::from_secs(later));
        assert_eq!(owner.ok("post.create", token.clone()).await["meta"]["replayed"], true);
    }
    assert_eq!(writes(&world), 1);
}

#[tokio::test]
async fn a_refused_write_gives_its_key_back() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    owner.fails("post.create", with(post([201]), "idempotency_key", "k"), "FORBIDDEN_LOCATION").await;
    owner.ok("post.create", with(post([1]), "idempotency_key", "k")).await;
}

#[tokio::test]
async fn a_disconnect_does_not_cancel_a_write_and_a_retry_under_a_new_key_joins_it() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let release = CancellationToken::new();
    world.mappy.next([Fault::Hold(release.clone())]);
    tokio::select! {
        called = owner.call(CREATE, template("お礼", Some("k"))) => panic!("answered while held: {called:?}"),
        () = until_mappy_has(&world, 1) => {}
    }
    owner.fails(CREATE, template("お礼", Some("impatient")), "IN_PROGRESS").await;
    release.cancel();
    let settled = eventually("the result", async || {
        Some(owner.call(CREATE, template("お礼", Some("impatient"))).await).filter(|called| !called.is_error)
    })
    .await;
    assert_eq!((&settled.body["meta"]["replayed"], writes(&world), world.mappy.requests().len()), (&json!(true), 1, 1));
}

#[tokio::test]
async fn an_expired_lease_is_taken_over_and_the_late_attempt_writes_nothing_more() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let release = CancellationToken::new();
    world.mappy.next([Fault::Hold(release.clone())]);
    let (late, taken_over) = tokio::join!(owner.data(CREATE, template("お礼", Some("k"))), async {
        until_mappy_has(&world, 1).await;
        world.clock.advance(Duration::from_secs(36));
        let data = owner.data(CREATE, template("お礼", Some("k"))).await;
        release.cancel();
        data
    });
    assert_eq!((late, writes(&world)), (taken_over, 1));
}

#[tokio::test]
async fn keys_and_approvals_outlive_a_restart() {
    let mut world = World::start().await;
    let owner = world.client("owner").await;
    owner.ok(CREATE, template("お礼", Some("k"))).await;
    let preview = owner.data("post.create", with(post(1..=5), "dry_run", true)).await;
    world.decide(&preview["approval_url"], "owner", Verdict::Approved).await;
    world.restart().await;
    assert_eq!(owner.ok(CREATE, template("お礼", Some("k"))).await["meta"]["replayed"], true);
    owner.ok("post.create", json!({"confirm_token": preview["confirm_token"]})).await;
}
