//! The tenancy table: whom each login may act for, and that no tool shows it anything else.

use std::collections::BTreeSet;

use mappy_mcp::contract::{Effect, TOOLS};
use serde_json::{Value, json};

use super::{examples, ints, list, raw, until_idle};
use crate::harness::World;

/// Each login and the accounts that it may act for.
fn table() -> [(&'static str, Vec<i64>); 6] {
    let clients = 101..=140;
    [
        ("owner", vec![1, 2, 3, 4]),
        ("manager", vec![2, 3, 4]),
        ("store", vec![3]),
        ("rival", vec![5]),
        ("agency", clients.clone().collect()),
        ("supervisor", (1..=5).chain(clients).collect()),
    ]
}

fn stores_of(world: &World, accounts: &[i64]) -> Vec<i64> {
    let accounts = json!(accounts);
    raw::ids(
        world,
        &format!(
            "SELECT DISTINCT location_id FROM user_locations, json_each('{accounts}') WHERE user_id = value ORDER BY 1"
        ),
    )
}

#[tokio::test]
async fn each_login_acts_for_exactly_the_accounts_in_the_table() {
    let world = World::start().await;
    for (login, accounts) in table() {
        let client = world.client(login).await;
        assert_eq!(ints(&client.all_rows("user_list", json!({}), "users").await, "id"), accounts, "{login}");
        for user_id in [1, 2, 3, 4, 5, 101, 140, 999] {
            let arguments = json!({"user_id": user_id, "limit": 100});
            if accounts.contains(&user_id) {
                let stores = ints(&client.all_rows("location_list", arguments, "locations").await, "id");
                assert_eq!(stores, stores_of(&world, &[user_id]), "{login} as {user_id}");
            } else {
                client.fails("location_list", arguments, "FORBIDDEN_USER").await;
            }
        }
    }
    assert_eq!([1, 3].map(|user| stores_of(&world, &[user]).len()), [120, 3]);
}

#[tokio::test]
async fn an_admin_is_not_the_user_with_the_same_id() {
    let world = World::start().await;
    let (owner, agency) = (world.client("owner").await, world.client("agency").await);
    let (user, admin) = (owner.data("account_get", json!({})).await, agency.data("account_get", json!({})).await);
    let (user, admin) = (&user["account"], &admin["account"]);
    assert_eq!(user["id"], admin["id"]);
    assert_eq!(
        json!([user["kind"], user["location_count"], user["features"]]),
        json!(["user", 120, ["search_ranking"]])
    );
    assert_eq!(
        json!([admin["kind"], admin["location_count"]]),
        json!(["admin", stores_of(&world, &table()[4].1).len()])
    );

    let owners_batch = json!({"batch_id": "01JGXZ5V8K3M4N6P7Q8R9S0T1V"});
    owner.ok("batch_status", owners_batch.clone()).await;
    agency.fails("batch_status", owners_batch.clone(), "NOT_FOUND").await;
    world.client("supervisor").await.fails("batch_status", owners_batch, "NOT_FOUND").await;
}

/// Every value under a member of this name, however deep.
fn values_named<'a>(value: &'a Value, name: &str) -> Vec<&'a Value> {
    let children: Vec<&Value> = match value {
        Value::Object(members) => members.values().collect(),
        Value::Array(items) => items.iter().collect(),
        _ => Vec::new(),
    };
    value.get(name).into_iter().chain(children.into_iter().flat_map(|child| values_named(child, name))).collect()
}

fn ids_named(value: &Value, names: [&str; 2]) -> BTreeSet<i64> {
    let found = names.into_iter().flat_map(|name| values_named(value, name));
    found
        .flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
        .filter_map(Value::as_i64)
        .collect()
}

/// The ids that rows without a store may have, by the name of their list.
fn own_rows(world: &World, accounts: &[i64], stores: &[i64]) -> [(&'static str, Vec<i64>); 5] {
    let among = |ids: &[i64]| format!("IN (SELECT value FROM json_each('{}'))", json!(ids));
    let (accounts, stores) = (among(accounts), among(stores));
    [
        ("locations", format!("SELECT id FROM locations WHERE id {stores}")),
        ("groups", format!("SELECT group_id FROM group_location WHERE location_id {stores}")),
        ("questionnaires", format!("SELECT questionnaire_id FROM questionnaire_location WHERE location_id {stores}")),
        (
            "templates",
            format!("SELECT t.id FROM reply_templates t JOIN locations l USING (tenant_id) WHERE l.id {stores}"),
        ),
        ("reports", format!("SELECT id FROM reports WHERE user_id {accounts}")),
    ]
    .map(|(name, sql)| (name, raw::ids(world, &sql)))
}

#[tokio::test]
async fn no_read_shows_a_login_anything_out_of_its_reach() {
    let world = World::start().await;
    // Each company has written something, so that there is activity to leak.
    let supervisor = world.client("supervisor").await;
    for (user_id, stores) in [(1, vec![1, 31]), (5, vec![201]), (101, vec![301])] {
        supervisor
            .ok("post_create", json!({"user_id": user_id, "location_ids": stores, "post": {"summary": "お知らせ"}}))
            .await;
        supervisor
            .ok("review_template_create", json!({"user_id": user_id, "name": "お礼", "body": "ありがとうございます"}))
            .await;
    }
    until_idle(&world).await;

    let askers = [
        ("owner", 1, false),
        ("manager", 2, false),
        ("store", 3, false),
        ("rival", 5, false),
        ("agency", 101, true),
        ("supervisor", 5, true),
    ];
    let mut answered = BTreeSet::new();
    for ((login, account, is_admin), (_, reach)) in askers.into_iter().zip(table()) {
        let client = world.client(login).await;
        for tool in TOOLS.iter().filter(|tool| tool.effect == Effect::Read) {
            let whole_reach = is_admin && tool.about_principal;
            let accounts = if whole_reach { reach.clone() } else { vec![account] };
            let stores = stores_of(&world, &accounts);
            let own_rows = own_rows(&world, &accounts, &stores);

            // The example names the chain's objects. Cut down to what is required, it asks for all there is.
            let example = examples(tool).next().unwrap();
            let schema: Value = serde_json::from_str(tool.arguments_schema).unwrap();
            let required = schema["required"].as_array().into_iter().flatten().map(raw::text);
            let widest = required.map(|name| (name, example[name].clone())).collect();
            for mut arguments in [example, widest] {
                if is_admin && !whole_reach {
                    arguments["user_id"] = account.into();
                }
                if tool.paged {
                    arguments["limit"] = 100.into();
                }
                world.clock.advance(std::time::Duration::from_secs(1));
                let called = client.call(tool.name, arguments.clone()).await;
                let context = format!("{login}: {} {arguments}", tool.name);
                if called.is_error {
                    let refusals =
                        ["FORBIDDEN_LOCATION", "INVALID_GROUP", "NOT_FOUND", "FEATURE_DISABLED", "TOO_MANY_LOCATIONS"];
                    assert!(refusals.contains(&called.code()), "{context} gave {}", called.body);
                    continue;
                }
                answered.insert(tool.name);
                let data = &called.body["data"];
                let asked_and_shown = json!([arguments, data]);
                for store in ids_named(&asked_and_shown, ["location_id", "location_ids"]) {
                    assert!(stores.contains(&store), "{context} showed store {store}");
                }
                for (name, allowed) in &own_rows {
                    for row in data.get(name).map_or(&[][..], list) {
                        let id = row["id"].as_i64().or(row["report_id"].as_i64());
                        assert!(id.is_none_or(|id| allowed.contains(&id)), "{context} showed {row}");
                    }
                }
            }
        }
    }
    assert_eq!(answered.len(), TOOLS.iter().filter(|tool| tool.effect == Effect::Read).count());
}

#[tokio::test]
async fn activity_is_shown_only_as_far_as_it_touched_ones_own_stores() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    owner.ok("review_template_create", json!({"name": "お礼", "body": "ありがとうございます"})).await;
    owner.ok("post_create", json!({"location_ids": [31], "post": {"summary": "関西のお知らせ"}})).await;

    let seen = world.client("store").await.all_rows("activity_list", json!({}), "activities").await;
    assert_eq!(seen.iter().map(|row| &row["location_ids"]).collect::<Vec<_>>(), [&json!([1])]);
    for login in ["rival", "agency"] {
        assert_eq!(world.client(login).await.data("activity_list", json!({})).await["activities"], json!([]));
    }
    assert_eq!(owner.all_rows("activity_list", json!({}), "activities").await.len(), 3);
}

#[tokio::test]
async fn a_store_user_cannot_touch_the_chains_other_stores() {
    let world = World::start().await;
    let store = world.client("store").await;
    let review = world.mappy.count("SELECT min(id) FROM reviews WHERE location_id = 2");
    store.fails("location_get", json!({"location_id": 2}), "FORBIDDEN_LOCATION").await;
    store.fails("location_get", json!({"location_id": 999}), "NOT_FOUND").await;
    store.fails("review_list", json!({"group_id": 2}), "INVALID_GROUP").await;
    store.fails("report_get", json!({"report_id": 2}), "NOT_FOUND").await;
    let reply = json!({"review_id": review, "reply": "ありがとうございます", "overwrite": true});
    store.fails("review_reply", reply, "NOT_FOUND").await;
    store
        .fails("post_create", json!({"location_ids": [1, 2], "post": {"summary": "お知らせ"}}), "FORBIDDEN_LOCATION")
        .await;
    store.fails("post_delete_many", json!({"batch_id": "01JGXZ5V8K3M4N6P7Q8R9S0T1V"}), "NOT_FOUND").await;
    assert_eq!(world.mappy.count("SELECT count(*) FROM operations"), 1);
}
