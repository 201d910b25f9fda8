//! A server that is set to phase 4 offers, takes and sends nothing of phase 5.

use mappy_mcp::contract::PROMPTS;
use serde_json::{Value, json};

use super::{refusal, sent};
use crate::harness::{Client, World};

const ADDED: &str = r#""locations" "spans" "normal" wait_seconds is_partial all_accounts {{location. update_many post_update
    batch_retry activity_undo"#;

async fn all_that_it_says(client: &Client) -> String {
    let mut said = client.rpc("initialize", json!({})).await.text;
    for tool in client.rpc("tools/list", json!({})).await.json["result"]["tools"].as_array().unwrap() {
        // A read may return a list named `locations`.
        let is_write = tool["annotations"]["readOnlyHint"] == false;
        said += &if is_write { tool.clone() } else { json!([tool["description"], tool["inputSchema"]]) }.to_string();
    }
    for prompt in PROMPTS {
        let arguments: Value = prompt.arguments.iter().map(|argument| (argument.name, "x")).collect();
        said += &client.rpc("prompts/get", json!({"name": prompt.name, "arguments": arguments})).await.text;
    }
    said
}

#[tokio::test]
async fn phase_4_advertises_what_it_always_did() {
    let (behind, current) = (World::with(&["--phase", "4"]).await, World::start().await);
    let client = behind.client("owner").await;
    let (before, now) = (all_that_it_says(&client).await, all_that_it_says(&current.client("owner").await).await);
    for name in ADDED.split_whitespace() {
        assert_eq!((before.contains(name), now.contains(name)), (false, true), "{name}");
    }
    let tools = client.rpc("tools/list", json!({})).await.json["result"]["tools"].take();
    for (name, required, list) in [
        ("post_create", json!(["location_ids", "post"]), "location_ids"),
        ("media_upload", json!(["location_ids", "media"]), "location_ids"),
        ("location_hours_set", json!(["location_ids", "from", "to"]), "location_ids"),
        ("review_reply_many", json!(["replies"]), "replies"),
        ("post_delete_many", Value::Null, "post_ids"),
    ] {
        let input = &tools.as_array().unwrap().iter().find(|tool| tool["name"] == name).unwrap()["inputSchema"];
        assert_eq!((&input["required"], &input["properties"][list]["maxItems"]), (&required, &json!(100)), "{name}");
    }
}

#[tokio::test]
async fn phase_4_refuses_what_phase_5_takes() {
    let (behind, current) = (World::with(&["--phase", "4"]).await, World::start().await);
    let (old, new) = (behind.client("owner").await, current.client("owner").await);
    let (post, ids) = (json!({"summary": "夏"}), Vec::from_iter(1..=101));
    let replies: Vec<_> = ids.iter().map(|id| json!({"review_id": id, "reply": "夏"})).collect();
    let day = json!({"date": "2035-05-01", "spans": [{"open": "08:00", "close": "12:00"}]});
    for (tool, arguments) in [
        ("post.create", json!({"locations": {"all": true}, "post": post})),
        ("post.create", json!({"location_ids": ids, "post": post})),
        ("post.create", json!({"location_ids": [1], "post": {"summary": "{{location.title}}"}})),
        ("review.reply_many", json!({"replies": replies})),
        ("location.hours.set", json!({"location_ids": [1], "from": "2035-05-01", "to": "2035-05-01", "normal": true})),
        ("location.update", json!({"location_id": 1, "changes": {"special_hours_set": [day]}})),
        ("batch.status", json!({"batch_id": "a", "wait_seconds": 1})),
    ] {
        old.fails(tool, arguments.clone(), "INVALID_ARGUMENTS").await;
        sent(&current, &new, tool, arguments).await;
    }
    assert!(refusal(&old, "post.create", json!({"post": post})).await.starts_with("location_ids"));
    assert!(behind.mappy.requests().is_empty());
    let seen = sent(&behind, &old, "post.create", json!({"location_ids": [1], "post": post})).await;
    assert_eq!(seen.body["input"], json!({"location_ids": [1], "post": {"summary": "夏", "topic_type": "STANDARD"}}));
}
