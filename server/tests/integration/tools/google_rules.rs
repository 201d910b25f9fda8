//! Google's rules are checked before anything is sent, and what they allow still goes through.

use serde_json::{Value, json};

use super::{finished, list, with};
use crate::harness::World;

fn post(fields: Value) -> Value {
    json!({"location_ids": [1], "post": with(&json!({"summary": "お知らせ"}), fields)})
}

fn update(changes: Value) -> Value {
    json!({"location_id": 1, "changes": changes})
}

fn upload(file: Value) -> Value {
    json!({"location_ids": [1], "media": [with(&json!({"source_url": "https://example.com/a.jpg", "category": "MENU"}), file)]})
}

#[tokio::test]
async fn what_google_would_refuse_never_reaches_mappy() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let event = json!({"title": "春の催し", "start_time": "2035-03-01", "end_time": "2035-03-31"});
    let book = json!({"action_type": "BOOK", "url": "https://example.com"});
    let too_long = "あ".repeat(1366);
    let closed = json!({"date": "2035-05-03", "closed": true});
    let refused = [
        ("review_reply", json!({"review_id": 1, "reply": too_long}), "reply"),
        ("review_reply_many", json!({"replies": [{"review_id": 1, "reply": too_long}]}), "replies[0].reply"),
        ("post_create", post(json!({"topic_type": "EVENT"})), "post.event"),
        ("post_create", post(json!({"topic_type": "OFFER", "offer": {"coupon_code": "A"}})), "post.event"),
        (
            "post_create",
            post(json!({"topic_type": "EVENT", "event": {"title": "春", "start_time": "2035-03-01"}})),
            "post.event.end_time",
        ),
        (
            "post_create",
            post(json!({"topic_type": "EVENT", "event": with(&event, json!({"end_time": "2035-02-01"}))})),
            "post.event.end_time",
        ),
        (
            "post_create",
            post(json!({"topic_type": "OFFER", "event": event, "call_to_action": book})),
            "post.call_to_action",
        ),
        (
            "post_create",
            post(json!({"call_to_action": with(&book, json!({"action_type": "CALL"}))})),
            "post.call_to_action.url",
        ),
        ("post_create", post(json!({"call_to_action": {"action_type": "BOOK"}})), "post.call_to_action.url"),
        ("post_create", post(json!({"summary": "あ".repeat(1501)})), "post.summary"),
        ("post_create", post(json!({"media_urls": ["http://example.com/a.jpg"]})), "post.media_urls[0]"),
        ("media_upload", upload(json!({"source_url": "http://example.com/a.jpg"})), "media[0].source_url"),
        ("media_upload", upload(json!({"category": "SELFIE"})), "media[0].category"),
        ("location_update", update(json!({"title": "新しい店名"})), "changes.title"),
        ("location_update", update(json!({"description": ""})), "changes"),
        (
            "location_update",
            update(json!({"description": "新しい紹介文", "clear": ["description"]})),
            "changes.description",
        ),
        ("location_update", update(json!({"special_hours_set": [closed, closed]})), "changes.special_hours_set"),
        (
            "location_update",
            update(json!({"regular_hours": {"periods": [{"day": "MONDAY", "open": "25:00", "close": "26:00"}]}})),
            "changes.regular_hours.periods[0].open",
        ),
    ];
    for (tool, arguments, path) in refused {
        let error = owner.fails(tool, arguments, "INVALID_ARGUMENTS").await;
        assert!(error["details"].to_string().contains(&format!("\"{path}")), "{tool} did not name {path}: {error}");
    }
    assert_eq!(world.mappy.requests().len(), 0);

    let longest = "あ".repeat(1365);
    assert_eq!(owner.data("review_reply", json!({"review_id": 1, "reply": longest})).await["reply_comment"], longest);
}

#[tokio::test]
async fn what_only_mappy_can_judge_is_refused_with_its_field() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let cover = json!({"source_url": "https://example.com/a.jpg", "category": "COVER"});
    let both =
        json!({"special_hours_set": [{"date": "2035-05-03", "closed": true}], "special_hours_remove": ["2035-05-03"]});
    let refused = [
        ("post_create", post(json!({"scheduled_time": "2020-01-01T09:00:00"})), "post.scheduled_time"),
        ("media_upload", json!({"location_ids": [1], "media": [cover, cover]}), "media"),
        ("location_update", update(both), "changes.special_hours_remove"),
        ("activity_list", json!({"tool": "post_creat"}), "tool"),
    ];
    for (tool, arguments, path) in refused {
        let error = owner.fails(tool, arguments, "INVALID_ARGUMENTS").await;
        assert!(error["details"].to_string().contains(&format!("\"{path}\"")), "{tool} did not name {path}: {error}");
    }
    assert_eq!(world.mappy.count("SELECT count(*) FROM operations"), 1);
}

#[tokio::test]
async fn a_phone_number_in_a_post_is_warned_of_and_then_rejected() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let warnings = async |summary: &str| {
        let preview =
            owner.data("post_create", with(&post(json!({"summary": summary})), json!({"dry_run": true}))).await;
        list(&preview["validation_warnings"]).len()
    };
    assert_eq!(warnings("2035-03-01 から 10,000 円引きです").await, 0);
    for summary in ["ご予約は 03-0000-0001 まで", "ご予約は０３－００００－０００１まで"] {
        assert_eq!(warnings(summary).await, 1, "{summary}");
    }

    let sent = owner.ok("post_create", post(json!({"summary": "ご予約は 03-0000-0001 まで"}))).await;
    assert_eq!(list(&sent["meta"]["warnings"]).len(), 1);
    assert_eq!(finished(&world, &owner, &sent["data"]).await["status"], "done");
    let posts = owner.data("post_list", json!({"batch_id": sent["data"]["batch_id"]})).await;
    assert_eq!(posts["posts"][0]["state"], "REJECTED");
}

#[tokio::test]
async fn shop_sign_hours_past_midnight_reach_google_as_the_next_day() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let periods = json!([{"day": "SATURDAY", "open": "18:00", "close": "26:00"}, {"day": "MONDAY", "open": "9:00", "close": "24:00"}]);
    owner.ok("location_update", update(json!({"regular_hours": {"periods": periods}}))).await;
    assert_eq!(
        owner.data("location_get", json!({"location_id": 1})).await["regular_hours"]["periods"],
        json!([{"day": "MONDAY", "open": "09:00", "close": "24:00"}, {"day": "SATURDAY", "open": "18:00", "close": "02:00"}])
    );
}
