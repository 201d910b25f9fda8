//! Requests that cover a whole chain, or all of an agency's clients. Each is one write and at most one approval, within
//! its number of calls under the default limits. The person knows no ids, and every wait is a call.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::date;
use serde_json::{Value, json};

use super::chat::Chat;
use super::raw::{self, text};
use super::{REFUSED, accepted_by_google, days_ago, failures, int, list};
use crate::harness::World;

async fn start() -> World {
    World::builder().default_limits().start().await
}

fn refused() -> Value {
    REFUSED.map(|store| json!([store, "GBP_PERMISSION_DENIED"])).into()
}

/// The spans of each store and day. A closed day has one, of nulls.
fn special_hours(world: &World) -> BTreeMap<(i64, String), Value> {
    let rows = raw::rows(world, "SELECT * FROM special_hours ORDER BY open");
    let days = raw::grouped(&rows, |row| (int(&row["location_id"]), text(&row["day"]).to_owned()));
    days.into_iter()
        .map(|(day, spans)| (day, spans.iter().map(|span| json!([span["open"], span["close"]])).collect()))
        .collect()
}

#[tokio::test]
async fn two_hundred_unanswered_reviews_are_answered() {
    let world = start().await;
    let chat = Chat::new(&world, "owner", 5).await;
    let before = raw::rows(&world, "SELECT id, location_id, reviewer_name, reply FROM reviews ORDER BY id");
    let reviews = chat.rows("review_list", json!({"has_reply": false, "limit": 100}), "reviews", 200).await;
    let thanks = |id: &Value| format!("ご来店ありがとうございました（{id}）。");
    let reply = |review: &Value| {
        let greeting = if review["reviewer_name"].is_null() { "" } else { "{{review.name}}様、" };
        json!({"review_id": review["id"], "reply": format!("{greeting}{}", thanks(&review["id"]))})
    };
    let ended = chat.write("review_reply_many", json!({"replies": Vec::from_iter(reviews.iter().map(reply))})).await;
    chat.assert_approvals(1);

    let mut expected = before;
    let asked = |row: &&mut Value| reviews.iter().any(|review| review["id"] == row["id"]);
    let mut answered = 0;
    for row in expected.iter_mut().filter(asked).filter(|row| !REFUSED.contains(&int(&row["location_id"]))) {
        let greeting = row["reviewer_name"].as_str().map(|name| format!("{name}様、")).unwrap_or_default();
        row["reply"] = (greeting + &thanks(&row["id"])).into();
        answered += 1;
    }
    assert!(raw::rows(&world, "SELECT id, location_id, reviewer_name, reply FROM reviews ORDER BY id") == expected);
    assert_eq!(json!([ended["target_count"], ended["success_count"]]), json!([200, answered]));
}

#[tokio::test]
async fn holiday_hours_with_a_lunch_break_are_set_everywhere_and_put_back() {
    let world = start().await;
    // Some stores have hours of their own on this day already.
    let (day, before) = (date(days_ago(&world, 0).year(), 12, 31), special_hours(&world));
    assert!(before.contains_key(&(60, day.to_string())));
    let spans = json!([{"open": "8:00", "close": "12:00"}, {"open": "13:00", "close": "18:00"}]);
    let chat = Chat::new(&world, "owner", 3).await;
    let set = chat
        .write("location_hours_set", json!({"locations": {"all": true}, "from": day, "to": day, "spans": spans}))
        .await;
    chat.assert_approvals(1);
    assert_eq!(failures(&set, "location_id"), refused());
    let mut expected = before.clone();
    let lunch_break = json!([["08:00", "12:00"], ["13:00", "18:00"]]);
    expected.extend(accepted_by_google().into_iter().map(|store| ((store, day.to_string()), lunch_break.clone())));
    assert_eq!(special_hours(&world), expected);
    let listing = world.client("owner").await.data("location_get", json!({"location_id": 2})).await;
    let shown = |open, close| json!({"date": day, "closed": false, "open": open, "close": close});
    assert_eq!(listing["special_hours"], json!([shown("08:00", "12:00"), shown("13:00", "18:00")]));

    let chat = Chat::new(&world, "owner", 3).await;
    let undone = chat.write("activity_undo", json!({"batch_id": set["batch_id"]})).await;
    chat.assert_approvals(1);
    assert_eq!(json!([undone["status"], undone["success_count"]]), json!(["done", 117]));
    assert_eq!(special_hours(&world), before);
}

#[tokio::test]
async fn a_post_with_each_stores_name_and_site_is_corrected_and_tried_again() {
    let world = start().await;
    let seeded = world.mappy.count("SELECT max(id) FROM posts");
    let posts = || {
        let sql = "SELECT location_id, summary, content ->> '$.call_to_action.url' AS url FROM posts";
        raw::rows(&world, &format!("{sql} WHERE id > {seeded} ORDER BY location_id"))
    };
    let expected = |season: &str| {
        let sql = format!(
            "SELECT id AS location_id, title || 'では{season}の新メニューを始めました。' AS summary, website_uri AS url FROM locations
             WHERE tenant_id = 1 AND website_uri IS NOT NULL AND NOT google_refuses"
        );
        raw::rows(&world, &sql)
    };
    let without_site = raw::ids(&world, "SELECT id FROM locations WHERE tenant_id = 1 AND website_uri IS NULL");

    let post = json!({
        "summary": "{{location.title}}では晴の新メニューを始めました。",
        "call_to_action": {"action_type": "LEARN_MORE", "url": "{{location.website}}"},
    });
    let chat = Chat::new(&world, "owner", 3).await;
    let posted = chat.write("post_create", json!({"locations": {"all": true}, "post": post})).await;
    chat.assert_approvals(1);
    assert_eq!(posts(), expected("晴"));
    let skipped = list(&posted["failures"]).iter().filter(|failure| failure["error_code"] == "MISSING_VALUE");
    assert_eq!(Vec::from_iter(skipped.map(|failure| int(&failure["location_id"]))), without_site);
    let ids = raw::ids(&world, "SELECT id FROM posts ORDER BY id");

    let (chat, batch_id) = (Chat::new(&world, "owner", 3).await, &posted["batch_id"]);
    let fixed =
        chat.write("post_update", json!({"batch_id": batch_id, "replace": {"find": "晴の", "with": "春の"}})).await;
    chat.assert_approvals(1);
    assert_eq!(fixed["status"], "done");
    assert_eq!(posts(), expected("春"));
    assert_eq!(raw::ids(&world, "SELECT id FROM posts ORDER BY id"), ids, "the posts are edited in place");

    raw::edit(
        &world,
        "UPDATE locations SET google_refuses = 0;
         UPDATE locations SET website_uri = 'https://salon.example.com/' || id WHERE website_uri IS NULL",
    );
    let chat = Chat::new(&world, "owner", 3).await;
    let retried = chat.write("batch_retry", json!({"batch_id": batch_id})).await;
    chat.assert_approvals(1);
    assert_eq!(
        json!([retried["status"], retried["target_count"]]),
        json!(["done", without_site.len() + REFUSED.len()])
    );
    assert_eq!((posts().len(), posts()), (120, expected("春")), "the retry has the correction too");
}

#[tokio::test]
async fn every_store_gets_a_description_of_its_own() {
    let world = start().await;
    let listings = || raw::rows(&world, "SELECT * FROM locations ORDER BY id");
    let mut expected = listings();
    let description = |store: &Value| {
        format!("{}にある{}です。初めての方もお気軽にどうぞ。", text(&store["address"]), text(&store["title"]))
    };

    let chat = Chat::new(&world, "owner", 5).await;
    let stores = chat.rows("location_list", json!({"limit": 100}), "locations", 120).await;
    let item = |store: &Value| json!({"location_id": store["id"], "changes": {"description": description(store)}});
    let ended = chat.write("location_update_many", json!({"items": Vec::from_iter(stores.iter().map(item))})).await;
    chat.assert_approvals(1);
    assert_eq!(failures(&ended, "location_id"), refused());

    for store in expected.iter_mut().filter(|store| accepted_by_google().contains(&int(&store["id"]))) {
        store["description"] = description(store).into();
    }
    assert_eq!(listings(), expected);
}

#[tokio::test]
async fn an_agency_sets_new_year_hours_for_every_clients_stores() {
    let world = start().await;
    let (from, mut expected) = (date(days_ago(&world, 0).year(), 12, 29), special_hours(&world));
    let everywhere = json!({"all": true, "all_accounts": true});
    let chat = Chat::new(&world, "agency", 3).await;
    let closure = json!({"locations": everywhere, "from": from, "to": from + 5.days(), "closed": true});
    let ended = chat.write("location_hours_set", closure).await;
    chat.assert_approvals(1);

    let stores = raw::ids(&world, "SELECT id FROM locations WHERE tenant_id BETWEEN 101 AND 140");
    assert_eq!(json!([ended["status"], ended["success_count"]]), json!(["done", stores.len()]));
    for store in stores {
        expected.extend(from.series(1.day()).take(6).map(|day| ((store, day.to_string()), json!([[null, null]]))));
    }
    assert_eq!(special_hours(&world), expected);

    // Each client's history has its own part of the write.
    let activity =
        world.client("agency").await.data("activity_list", json!({"user_id": 104})).await["activities"].take();
    assert_eq!(
        json!([list(&activity).len(), activity[0]["user_id"], activity[0]["location_ids"]]),
        json!([1, 104, [307, 308]])
    );
}
