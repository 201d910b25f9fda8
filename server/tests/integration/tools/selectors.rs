//! Choosing a write's stores: what `locations` selects, what it refuses, and that the preview fixes the set.

use serde_json::{Value, json};

use super::{ask_approval, failures, finished, ints, list, raw, run_approved, with, write, written};
use crate::harness::{Client, World};

/// Each bulk write, without its stores.
fn bulk_writes() -> [(&'static str, Value); 4] {
    [
        ("post_create", json!({"post": {"summary": "お知らせ"}})),
        ("media_upload", json!({"media": [{"source_url": "https://example.com/a.jpg", "category": "MENU"}]})),
        ("location_hours_set", json!({"from": "2035-05-03", "to": "2035-05-03", "closed": true})),
        ("location_update_many", json!({"changes": {"description": "新しい紹介文"}})),
    ]
}

/// Every bulk write is refused, whether it is previewed or run. Returns the last error.
async fn refused(client: &Client, stores: Value, code: &str) -> Value {
    let mut error = Value::Null;
    for (tool, arguments) in bulk_writes() {
        for mode in [json!({"dry_run": true}), json!({})] {
            error = client.fails(tool, with(&with(&arguments, stores.clone()), mode), code).await;
        }
    }
    error
}

/// Writes a description of its own, and returns the stores that then have it.
async fn selected(world: &World, client: &Client, locations: Value) -> Vec<i64> {
    let mark = ulid::Ulid::generate().to_string();
    let arguments = json!({"locations": locations, "changes": {"description": mark}});
    written(world, client, "location_update_many", arguments).await;
    raw::ids(world, &format!("SELECT id FROM locations WHERE description = '{mark}' ORDER BY id"))
}

fn add_stores(world: &World, count: usize) {
    let sql = format!(
        "WITH RECURSIVE more(n) AS (SELECT 1001 UNION ALL SELECT n + 1 FROM more WHERE n < 1000 + {count})
         INSERT INTO locations SELECT n, 1, n, n || '号店', area, address, NULL, categories, '[]', NULL, NULL, regular_hours, NULL,
           data_source, 0 FROM more, locations WHERE id = 1;
         INSERT INTO user_locations SELECT 1, id FROM locations WHERE id > 1000"
    );
    raw::edit(world, &sql);
}

#[tokio::test]
async fn each_part_of_a_selector_narrows_the_others() {
    let world = World::start().await;
    raw::edit(&world, "UPDATE locations SET google_refuses = 0");
    let owner = world.client("owner").await;
    let in_group = |ids: &str| format!("id IN (SELECT location_id FROM group_location WHERE group_id IN ({ids}))");
    for (locations, condition) in [
        (json!({"group_ids": [5, 7], "except": [1, 2]}), format!("{} AND id > 2", in_group("5, 7"))),
        (json!({"address": "東京都", "group_ids": [7]}), format!("{} AND address LIKE '東京都%'", in_group("7"))),
        (json!({"address": "京都"}), "address LIKE '京都府%'".into()),
        (json!({"all": true, "address": "東京都　渋谷区"}), "address LIKE '東京都渋谷区%'".into()),
        (json!({"address": "港区"}), "address GLOB '*[都市]港区*'".into()),
        (json!({"all": true, "user_ids": [3]}), "id IN (1, 3, 4)".into()),
    ] {
        let expected =
            raw::ids(&world, &format!("SELECT id FROM locations WHERE tenant_id = 1 AND {condition} ORDER BY id"));
        assert!(!expected.is_empty());
        assert_eq!(selected(&world, &owner, locations.clone()).await, expected, "{locations}");
    }
}

#[tokio::test]
async fn all_means_only_the_logins_own_stores() {
    let world = World::start().await;
    raw::edit(&world, "UPDATE locations SET google_refuses = 0");
    let (own, managed) = (json!({"all": true}), json!({"all": true, "all_accounts": true}));
    for (login, locations, accounts) in [
        ("owner", &managed, "IN (1)"),
        ("manager", &own, "IN (2)"),
        ("manager", &managed, "IN (2, 3, 4)"),
        ("store", &managed, "IN (3)"),
        ("rival", &managed, "IN (5)"),
        ("agency", &managed, "BETWEEN 101 AND 140"),
        ("agency", &json!({"all": true, "user_ids": [101, 104]}), "IN (101, 104)"),
        ("supervisor", &with(&managed, json!({"user_ids": [5, 101]})), "IN (5, 101)"),
    ] {
        let expected = raw::ids(
            &world,
            &format!("SELECT DISTINCT location_id FROM user_locations WHERE user_id {accounts} ORDER BY 1"),
        );
        assert_eq!(
            selected(&world, &world.client(login).await, locations.clone()).await,
            expected,
            "{login} {locations}"
        );
    }
}

#[tokio::test]
async fn another_tenants_id_anywhere_refuses_the_whole_write() {
    let world = World::start().await;
    let before = raw::fingerprint(&world);
    // The login, an account and a store of its own, and an account, a store and a group out of its reach.
    for (login, [user, own], [stranger, store, group]) in [
        ("owner", [1, 1], [5, 201, 11]),
        ("manager", [2, 1], [1, 120, 6]),
        ("store", [3, 1], [2, 2, 2]),
        ("rival", [5, 201], [1, 1, 1]),
        ("agency", [101, 301], [1, 1, 1]),
        ("supervisor", [5, 201], [999, 1, 1]),
    ] {
        let client = world.client(login).await;
        let of_user = |more: Value| json!({"locations": with(&json!({"all": true, "user_ids": [user]}), more)});
        refused(&client, json!({"user_id": user, "location_ids": [own, store]}), "FORBIDDEN_LOCATION").await;
        refused(&client, of_user(json!({"except": [own, store]})), "FORBIDDEN_LOCATION").await;
        refused(&client, of_user(json!({"group_ids": [group]})), "INVALID_GROUP").await;
        refused(&client, of_user(json!({"user_ids": [user, stranger]})), "FORBIDDEN_USER").await;
        let items = [own, store].map(|id| json!({"location_id": id, "changes": {"description": "新しい紹介文"}}));
        client.fails("location_update_many", json!({"user_id": user, "items": items}), "FORBIDDEN_LOCATION").await;
    }
    refused(&world.client("owner").await, json!({"locations": {"group_ids": [1, 11]}}), "INVALID_GROUP").await;
    assert_eq!(raw::fingerprint(&world), before);
}

#[tokio::test]
async fn a_selector_that_is_blank_or_matches_nothing_writes_nothing() {
    let world = World::start().await;
    let before = raw::fingerprint(&world);
    let [owner, agency, supervisor] =
        [world.client("owner").await, world.client("agency").await, world.client("supervisor").await];
    for blank in [
        json!({}),
        json!({"all": false}),
        json!({"group_ids": []}),
        json!({"all": true, "address": " "}),
        json!({"except": [1]}),
    ] {
        refused(&owner, json!({"locations": blank}), "INVALID_ARGUMENTS").await;
    }
    for nothing in [
        json!({"address": "ロンドン"}),
        json!({"address": "東京都", "group_ids": [2]}),
        json!({"address": "京都", "group_ids": [1]}),
    ] {
        refused(&owner, json!({"locations": nothing}), "NO_MATCHING_LOCATIONS").await;
    }
    let managed = json!({"locations": {"all": true, "all_accounts": true}});
    refused(&owner, json!({"locations": {"all": true}, "location_ids": [1]}), "INVALID_ARGUMENTS").await;
    refused(&agency, json!({"locations": {"all": true}}), "USER_REQUIRED").await;
    refused(&agency, with(&managed, json!({"user_id": 101})), "INVALID_ARGUMENTS").await;
    let error = refused(&supervisor, managed, "INVALID_ARGUMENTS").await;
    assert_eq!(error["details"]["faults"][0]["path"], "locations.user_ids");
    assert_eq!(raw::fingerprint(&world), before);
}

#[tokio::test]
async fn too_many_stores_or_items_are_refused_with_the_count() {
    let world = World::start().await;
    add_stores(&world, 1_881);
    let (owner, before) = (world.client("owner").await, raw::fingerprint(&world));
    let error = refused(&owner, json!({"locations": {"all": true}}), "TOO_MANY_LOCATIONS").await;
    assert_eq!(json!([error["details"]["count"], error["details"]["max"]]), json!([2_001, 2_000]));
    refused(&owner, json!({"location_ids": Vec::from_iter(1..=2_001)}), "INVALID_ARGUMENTS").await;

    let most = json!({"locations": {"all": true, "except": [1]}});
    let files = Vec::from_iter(
        (0..6).map(|n| json!({"source_url": format!("https://example.com/{n}.jpg"), "category": "MENU"})),
    );
    let error = owner.fails("media_upload", with(&most, json!({"media": files})), "TOO_MANY_ITEMS").await;
    assert_eq!(error["details"]["count"], 12_000);

    let preview = owner
        .call("post_create", with(&most, json!({"post": {"summary": "{{location.title}}"}, "dry_run": true})))
        .await;
    assert_eq!(preview.body["data"]["counts"]["items"], 2_000);
    assert!(preview.bytes <= 9 << 10, "{} bytes", preview.bytes);
    assert_eq!(raw::fingerprint(&world), before);
}

#[tokio::test]
async fn the_preview_fixes_the_stores() {
    let world = World::start().await;
    let (owner, flagships) = (world.client("owner").await, raw::group(&world, 7));
    let arguments = json!({"locations": {"group_ids": [7]}, "post": {"summary": "旗艦店のお知らせ"}});
    let preview = ask_approval(&owner, "post_create", arguments).await;
    assert_eq!(ints(list(&preview["target_locations"]), "id"), flagships);

    // One joins the group, one leaves it, and one passes to another company.
    raw::edit(
        &world,
        "INSERT INTO group_location VALUES (7, 2); DELETE FROM group_location WHERE group_id = 7 AND location_id = 6;
         DELETE FROM user_locations WHERE location_id = 113; INSERT INTO user_locations VALUES (5, 113)",
    );
    let batch = run_approved(&world, &owner, "post_create", &preview).await;
    let ended = finished(&world, &owner, &batch).await;
    assert_eq!(failures(&ended, "location_id"), json!([[6, "PREVIEW_STALE"], [113, "PREVIEW_STALE"]]));
    assert_eq!(failures(&ended, "location_title"), json!([["銀座店", "PREVIEW_STALE"], ["", "PREVIEW_STALE"]]));
    let posted = "SELECT location_id FROM posts WHERE summary = '旗艦店のお知らせ' ORDER BY 1";
    assert_eq!(raw::ids(&world, posted), [1, 31, 53, 78, 93]);
    owner.fails("batch_retry", json!({"batch_id": batch["batch_id"]}), "NOTHING_TO_DO").await;
    assert_eq!(world.client("rival").await.data("activity_list", json!({})).await["activities"], json!([]));
}

#[tokio::test]
async fn each_items_account_is_checked_again_at_its_turn() {
    let world = World::builder().without_worker().start().await;
    let agency = world.client("agency").await;
    let arguments =
        json!({"locations": {"all": true, "user_ids": [101, 102, 103]}, "post": {"summary": "年末のお知らせ"}});
    let batch = write(&world, &agency, "post_create", arguments).await["data"].take();
    raw::edit(
        &world,
        "DELETE FROM admin_previews WHERE user_id = 101; UPDATE user_locations SET user_id = 103 WHERE location_id = 303",
    );
    world.mappy.start_worker();
    let ended = finished(&world, &agency, &batch).await;
    assert_eq!(failures(&ended, "location_id"), json!([[301, "FORBIDDEN_USER"], [303, "FORBIDDEN_LOCATION"]]));
    agency.fails("batch_retry", json!({"batch_id": batch["batch_id"]}), "NOTHING_TO_DO").await;
    assert_eq!(raw::ids(&world, "SELECT location_id FROM google_requests"), [305]);
}
