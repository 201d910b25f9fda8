//! Batches: their states, partial failure, what changes while they wait, taking one down, and a worker that died.

use serde_json::{Value, json};

use super::{REFUSED, ask_approval, failures, finished, ints, raw, run_approved, status, with, write, written};
use crate::harness::World;

fn news(stores: &[i64]) -> Value {
    json!({"location_ids": stores, "post": {"summary": "営業時間のお知らせ"}})
}

fn tally(batch: &Value) -> Value {
    json!([batch["status"], batch["success_count"], batch["failure_count"]])
}

fn stores_with_posts_of(world: &World, batch: &Value) -> Vec<i64> {
    raw::ids(
        world,
        &format!("SELECT location_id FROM posts WHERE batch_id = '{}' ORDER BY 1", raw::text(&batch["batch_id"])),
    )
}

#[tokio::test]
async fn a_batch_waits_and_then_ends_done_partial_or_failed() {
    let world = World::builder().without_worker().start().await;
    let owner = world.client("owner").await;
    let done = owner.data("post_create", news(&[1, 2])).await;
    let partial = owner.data("post_create", news(&[REFUSED[0], 1])).await;
    let failed = owner.data("post_create", news(&REFUSED[..2])).await;
    let waiting = status(&world, &owner, &done).await;
    assert_eq!(
        json!([tally(&waiting), waiting["started_at"], waiting["completed_at"]]),
        json!([["queued", 0, 0], null, null])
    );
    assert!(stores_with_posts_of(&world, &done).is_empty());

    world.mappy.start_worker();
    assert_eq!(tally(&finished(&world, &owner, &done).await), json!(["done", 2, 0]));
    assert_eq!(tally(&status(&world, &owner, &failed).await), json!(["failed", 0, 2]));
    let ended = status(&world, &owner, &partial).await;
    assert_eq!(tally(&ended), json!(["partial", 1, 1]));
    assert_eq!(failures(&ended, "location_id"), json!([[REFUSED[0], "GBP_PERMISSION_DENIED"]]));
    assert!(ended["completed_at"].is_string());

    let posts = owner.all_rows("post_list", json!({"batch_id": partial["batch_id"]}), "posts").await;
    assert_eq!(ended["created"], json!([{"location_id": 1, "location_title": "渋谷店", "ids": ints(&posts, "id")}]));
    world.client("manager").await.fails("batch_status", json!({"batch_id": done["batch_id"]}), "NOT_FOUND").await;
}

#[tokio::test]
async fn an_approved_item_whose_object_changed_while_it_waited_is_left_alone() {
    let world = World::builder().without_worker().start().await;
    let owner = world.client("owner").await;
    let closure = json!({"location_ids": [1, 2, 3, 4, 5], "from": "2035-05-03", "to": "2035-05-04", "closed": true});
    let batch = write(&world, &owner, "location_hours_set", closure).await["data"].take();
    raw::edit(
        &world,
        "INSERT INTO special_hours VALUES (2, '2035-05-04', '10:00', '12:00'), (3, '2035-06-01', NULL, NULL)",
    );

    world.mappy.start_worker();
    assert_eq!(failures(&finished(&world, &owner, &batch).await, "location_id"), json!([[2, "PREVIEW_STALE"]]));
    let closed = "SELECT DISTINCT location_id FROM special_hours WHERE day LIKE '2035-05%' AND open IS NULL";
    assert_eq!(raw::ids(&world, closed), [1, 3, 4, 5]);
}

#[tokio::test]
async fn overwriting_replaces_only_the_replies_that_were_shown() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let replies: Value = (1..=20).map(|id| json!({"review_id": id, "reply": "新しい返信"})).collect();
    let arguments = json!({"replies": replies, "overwrite": true});
    let preview = ask_approval(&owner, "review_reply_many", arguments).await;
    raw::edit(&world, "UPDATE reviews SET reply = '店長の返信' WHERE id = 3; DELETE FROM reviews WHERE id = 4");
    // The person unticks the reply to review 20.
    world.approve_but(&preview["approval_url"], "owner", [19]).await;
    let batch = owner.data("review_reply_many", json!({"confirm_token": preview["confirm_token"]})).await;
    let ended = finished(&world, &owner, &batch).await;
    assert_eq!(failures(&ended, "review_id"), json!([[3, "PREVIEW_STALE"], [4, "PREVIEW_STALE"]]));
    assert_eq!(tally(&ended), json!(["partial", 17, 2]));
    assert_eq!(raw::ids(&world, "SELECT id FROM reviews WHERE reply = '店長の返信'"), [3]);

    // A retry shows the new reply before it replaces it, and leaves the unticked one alone.
    let retry = json!({"batch_id": batch["batch_id"]});
    assert_eq!(owner.data("batch_retry", with(&retry, json!({"dry_run": true}))).await["counts"]["items"], 1);
    assert_eq!(tally(&written(&world, &owner, "batch_retry", retry).await), json!(["done", 1, 0]));
    assert_eq!(
        raw::ids(&world, "SELECT id FROM reviews WHERE reply = '新しい返信'"),
        Vec::from_iter((1..=19).filter(|id| *id != 4))
    );
}

#[tokio::test]
async fn taking_a_waiting_batch_down_sends_nothing_to_google() {
    let world = World::builder().without_worker().start().await;
    let owner = world.client("owner").await;
    let (unwanted, wanted) =
        (owner.data("post_create", news(&[1, 2])).await, owner.data("post_create", news(&[2, 3])).await);
    let removal = owner.data("post_delete_many", json!({"batch_id": unwanted["batch_id"]})).await;

    world.mappy.start_worker();
    assert_eq!(tally(&finished(&world, &owner, &removal).await), json!(["done", 2, 0]));
    assert_eq!(
        failures(&status(&world, &owner, &unwanted).await, "location_id"),
        json!([[1, "CANCELLED"], [2, "CANCELLED"]])
    );
    assert_eq!(stores_with_posts_of(&world, &wanted), [2, 3]);
    assert_eq!(raw::ids(&world, "SELECT location_id FROM google_requests"), [2, 3]);
    owner.fails("post_delete_many", json!({"batch_id": unwanted["batch_id"]}), "NOT_FOUND").await;
}

#[tokio::test]
async fn an_approval_to_take_a_batch_down_outlasts_its_being_sent() {
    let world = World::builder().without_worker().start().await;
    let owner = world.client("owner").await;
    let batch = write(&world, &owner, "post_create", news(&[1, 2, 3, 4, 5])).await["data"].take();
    let preview = ask_approval(&owner, "post_delete_many", json!({"batch_id": batch["batch_id"]})).await;

    world.mappy.start_worker();
    assert_eq!(tally(&finished(&world, &owner, &batch).await), json!(["done", 5, 0]));
    let removal = run_approved(&world, &owner, "post_delete_many", &preview).await;
    assert_eq!(tally(&finished(&world, &owner, &removal).await), json!(["done", 5, 0]));
    assert!(stores_with_posts_of(&world, &batch).is_empty());
}

#[tokio::test]
async fn a_post_deleted_while_its_deletion_waited_fails_alone() {
    let world = World::builder().without_worker().start().await;
    let owner = world.client("owner").await;
    let batch = owner.data("post_delete_many", json!({"post_ids": [1, 2]})).await;
    owner.ok("post_delete", json!({"post_id": 1})).await;
    world.mappy.start_worker();
    assert_eq!(failures(&finished(&world, &owner, &batch).await, "post_id"), json!([[1, "NOT_FOUND"]]));
    assert_eq!(raw::ids(&world, "SELECT id FROM posts WHERE id <= 3"), [3]);
}

#[tokio::test]
async fn a_worker_that_finds_a_mark_looks_before_it_sends_again() {
    let world = World::builder().without_worker().start().await;
    let owner = world.client("owner").await;
    let batch = owner.data("post_create", news(&[1, 2, 3])).await;
    // As a kill leaves it: the first two are marked, and only the first has reached Google.
    raw::edit(
        &world,
        "UPDATE items SET state = 'sending', started_at = unixepoch() WHERE state = 'queued' AND location_id <= 2;
         INSERT INTO google_requests SELECT NULL, id, location_id, action, 0 FROM batch_items WHERE state = 'sending' AND location_id = 1",
    );
    assert_eq!(tally(&status(&world, &owner, &batch).await), json!(["processing", 0, 0]));

    world.mappy.start_worker();
    assert_eq!(tally(&finished(&world, &owner, &batch).await), json!(["done", 3, 0]));
    assert_eq!(raw::ids(&world, "SELECT location_id FROM google_requests ORDER BY 1"), [1, 2, 3]);
    assert_eq!(stores_with_posts_of(&world, &batch), [1, 2, 3]);
}
