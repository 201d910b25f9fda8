//! What becomes of a write whose outcome is unknown.

use std::time::Duration;

use mappy_mcp::contract::ScopeSet;
use mappy_mcp::safety::approval::Verdict;
use serde_json::{Value, json};

use super::{ask, post, reviews_of, token_only, with, writes};
use crate::harness::{Client, Fault, World};

const UPDATE: &str = "location.update";
const MINUTE: Duration = Duration::from_secs(60);

fn phone() -> Value {
    json!({"location_id": 1, "changes": {"phone_numbers": ["03-5555-0001"]}})
}

fn describe(text: &str) -> Value {
    json!({"location_id": 1, "changes": {"description": text}})
}

async fn description(client: &Client) -> Value {
    client.data("location.get", json!({"location_id": 1})).await["description"].take()
}

async fn unknown(world: &World, client: &Client, tool: &str, arguments: Value, fault: Fault) -> Value {
    world.mappy.next_write(fault);
    client.fails(tool, arguments, "OUTCOME_UNKNOWN").await["details"].take()
}

/// A phone change that was approved, and got a bare 503.
async fn approved_and_in_doubt(world: &World, owner: &Client) -> Value {
    let preview = ask(owner, UPDATE, phone()).await;
    world.decide(&preview["approval_url"], "owner", Verdict::Approved).await;
    unknown(world, owner, UPDATE, token_only(&preview), Fault::answer(503, "")).await;
    preview
}

#[tokio::test]
async fn equal_arguments_do_not_inherit_the_approval_of_a_write_in_doubt() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let first = approved_and_in_doubt(&world, &owner).await;
    let second = owner.data(UPDATE, with(phone(), "dry_run", true)).await;
    world.decide(&second["approval_url"], "owner", Verdict::Declined).await;
    ask(&owner, UPDATE, phone()).await;
    owner.fails(UPDATE, token_only(&first), "APPROVAL_DECLINED").await;

    approved_and_in_doubt(&world, &owner).await;
    world.clock.advance(23 * 60 * MINUTE);
    ask(&world.client_with("owner", ScopeSet::all(), "test-other").await, UPDATE, phone()).await;
    assert_eq!(writes(&world), 0);
}

#[tokio::test]
async fn a_token_tries_again_only_while_its_approval_is_in_force() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let withdrawn = approved_and_in_doubt(&world, &owner).await;
    world.decide(&withdrawn["approval_url"], "owner", Verdict::Declined).await;
    owner.fails(UPDATE, token_only(&withdrawn), "APPROVAL_DECLINED").await;

    let expired = approved_and_in_doubt(&world, &owner).await;
    world.clock.advance(15 * MINUTE);
    owner.fails(UPDATE, token_only(&expired), "INVALID_CONFIRM_TOKEN").await;
    assert_eq!(writes(&world), 0);

    let in_force = approved_and_in_doubt(&world, &owner).await;
    assert!(owner.ok(UPDATE, token_only(&in_force)).await["meta"].get("replayed").is_none());
    assert_eq!(owner.ok(UPDATE, token_only(&in_force)).await["meta"]["replayed"], true);
    assert_eq!(writes(&world), 1);
}

#[tokio::test]
async fn setting_a_value_again_is_a_new_write_whatever_became_of_the_first() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    for (fault, key) in [
        (Fault::CommitThenDrop, json!("fresh")),
        (Fault::CommitThenDrop, json!(null)),
        (Fault::answer(503, ""), json!("other")),
    ] {
        unknown(&world, &owner, UPDATE, describe("A"), fault).await;
        owner.ok(UPDATE, describe("B")).await;
        let again = owner.ok(UPDATE, with(describe("A"), "idempotency_key", key)).await;
        assert_eq!((again["meta"].get("replayed"), description(&owner).await), (None, json!("A")));
    }
}

#[tokio::test]
async fn a_request_that_arrives_late_overwrites_nothing() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    unknown(&world, &owner, UPDATE, describe("A"), Fault::Delay).await;
    owner.ok(UPDATE, describe("B")).await;
    world.mappy.deliver_late().await;
    assert_eq!((description(&owner).await, writes(&world)), (json!("B"), 1));
    let activities = owner.data("activity.list", json!({})).await["activities"].take();
    assert!(activities.as_array().unwrap().iter().all(|activity| activity["tool"] != ""), "a closed id is listed");
}

#[tokio::test]
async fn a_retry_without_a_key_learns_that_the_first_attempt_ran() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let reply = json!({"review_id": reviews_of(&world, 1, 1)[0], "reply": "ありがとうございます"});
    let key =
        unknown(&world, &owner, "review.reply", reply.clone(), Fault::CommitThenDrop).await["idempotency_key"].take();
    let refused = owner.fails("review.reply", reply.clone(), "REPLY_EXISTS").await;
    let replayed = owner.ok("review.reply", with(reply, "idempotency_key", key)).await;
    assert_eq!(
        (&refused["details"]["earlier_result"], &replayed["meta"]["replayed"]),
        (&replayed["data"], &json!(true))
    );

    let trail = world.audit_trail().await;
    let settled: Vec<_> = trail.iter().filter(|event| event["kind"] == "write_settled").collect();
    assert_eq!((settled.len(), &settled[0]["result"], writes(&world)), (1, &json!("OK"), 1));
}

#[tokio::test]
async fn a_closed_attempt_shares_the_result_of_the_one_that_took_its_place() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let keyed = |key: &str| with(post([1]), "idempotency_key", key);
    unknown(&world, &owner, "post.create", keyed("first"), Fault::answer(503, "")).await;
    let made = owner.data("post.create", keyed("second")).await;
    world.clock.advance(60 * MINUTE);
    assert_eq!((owner.data("post.create", keyed("first")).await, writes(&world)), (made, 1));
}

#[tokio::test]
async fn a_creation_that_may_have_been_deleted_is_neither_replayed_nor_made_again_unasked() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let made = owner.data("post.create", post([1])).await;
    owner.ok("post.delete_many", json!({"batch_id": made["batch_id"]})).await;
    assert_eq!(owner.fails("post.create", post([1]), "ALREADY_CREATED").await["details"]["earlier_result"], made);
    assert_ne!(owner.data("post.create", with(post([1]), "idempotency_key", "again")).await, made);

    unknown(&world, &owner, "post.create", post([2]), Fault::CommitThenDrop).await;
    owner
        .ok("post.delete", json!({"post_id": world.mappy.count("SELECT min(id) FROM posts WHERE location_id = 2")}))
        .await;
    let keyed = with(post([2]), "idempotency_key", "fresh");
    owner.fails("post.create", keyed.clone(), "ALREADY_CREATED").await;
    assert!(owner.ok("post.create", keyed).await["meta"].get("replayed").is_none());
}

#[tokio::test]
async fn a_write_that_ran_is_not_put_in_doubt_by_a_detail_of_its_answer() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let keyed = with(post([1]), "idempotency_key", "k");
    world.mappy.next_write(Fault::CommitThenAnswer(200, json!({"data": {"status": "waiting"}}).to_string()));
    for _ in 0..2 {
        assert_eq!(owner.fails("post.create", keyed.clone(), "WRITTEN_WITHOUT_RESULT").await["retryable"], false);
    }
    assert_eq!((writes(&world), world.mappy.requests().len()), (1, 2), "one preview and one write");
}

#[tokio::test]
async fn only_the_person_who_wrote_can_settle_an_operation() {
    let world = World::start().await;
    let (owner, rival) = (world.client("owner").await, world.client("rival").await);
    owner.ok(UPDATE, describe("A")).await;
    let id = world.mappy.requests()[0].body["operation_id"].as_str().unwrap().parse().unwrap();
    let settle = async |client: &Client| {
        let trace = mappy_mcp::backend::Trace::new(None);
        mappy_mcp::handlers::Mappy::new(world.app(), &client.caller, trace)
            .settle(id)
            .await
            .map_err(|error| error.code.name())
    };
    assert_eq!(settle(&rival).await, Err("IDEMPOTENCY_CONFLICT"));
    assert_eq!(settle(&owner).await, Ok(mappy_mcp::backend::Fate::Ran));
}
