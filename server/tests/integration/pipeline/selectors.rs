//! `locations`: nothing blank or malformed in it reaches Mappy as a wider choice.

use serde_json::{Value, json};

use super::{refusal, sent};
use crate::harness::World;

fn writes(locations: &Value) -> [(&'static str, Value); 4] {
    let media = json!([{"source_url": "https://example.com/a.jpg", "category": "MENU"}]);
    [
        ("post.create", json!({"locations": locations, "post": {"summary": "夏"}})),
        ("media.upload", json!({"locations": locations, "media": media})),
        (
            "location.hours.set",
            json!({"locations": locations, "from": "2035-05-03", "to": "2035-05-03", "closed": true}),
        ),
        ("location.update_many", json!({"locations": locations, "changes": {"description": "夏"}})),
    ]
}

#[tokio::test]
async fn a_blank_or_malformed_selector_is_refused() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let mut cases = vec![
        json!({}),
        json!(""),
        json!("all"),
        json!(true),
        json!([1, 2]),
        json!({"all": false}),
        json!({"all": "yes"}),
        json!({"all_accounts": true}),
        json!({"all": false, "except": [3]}),
        json!({"user_ids": [1]}),
        json!({"all": true, "group_id": 1}),
        json!({"all": true, "except": ""}),
        json!({"all": true, "except": [0]}),
        json!({"all": true, "address": "　"}),
        json!({"all": true, "address": "\u{200b}"}),
    ];
    for blank in [json!(""), json!(0), json!([]), json!([null]), json!({}), json!("null"), json!("[]")] {
        cases.extend([
            json!({"all": true, "group_ids": blank}),
            json!({"all": true, "address": blank}),
            json!({"all": true, "except": [3], "group_ids": blank}),
            json!({"group_ids": [1], "address": blank}),
            json!({"all": true, "all_accounts": true, "user_ids": blank}),
        ]);
    }
    for (tool, arguments) in cases.iter().flat_map(writes) {
        assert!(refusal(&client, tool, arguments).await.starts_with("locations"));
    }
    for (beside, path) in [("user_id", "locations.all_accounts"), ("location_ids", "location_ids")] {
        for (tool, mut arguments) in writes(&json!({"all": true, "all_accounts": true})) {
            arguments[beside] = 1.into();
            assert!(refusal(&client, tool, arguments).await.starts_with(path));
        }
    }
    assert!(world.mappy.requests().is_empty());
}

#[tokio::test]
async fn a_clear_selector_is_sent_as_it_is_meant() {
    let world = World::start().await;
    let client = world.client("owner").await;
    for (typed, meant) in [
        (json!({"all": true, "group_ids": null, "address": null}), json!({"all": true})),
        (json!({"all": true, "except": []}), json!({"all": true, "except": []})),
        (json!(r#"{"group_ids": "1, 3", "except": 37}"#), json!({"group_ids": [1, 3], "except": [37]})),
    ] {
        for (tool, arguments) in writes(&typed) {
            assert_eq!(sent(&world, &client, tool, arguments).await.body["input"]["locations"], meant);
        }
    }
}
