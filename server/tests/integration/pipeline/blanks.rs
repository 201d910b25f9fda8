//! Blanks in place of the arguments that a model has no use for.

use std::time::Duration;

use mappy_mcp::contract::TOOLS;
use serde_json::{Value, json};

use super::{fault_paths, sent};
use crate::harness::World;

fn blanks() -> [Value; 5] {
    [json!(""), json!(0), json!([]), json!({}), json!("null")]
}

/// Puts the blank in each optional field that `value` lacks, at any depth, and gives those fields' paths.
/// With `expand`, a missing object or list of objects is written out, with a blank in each of its own fields.
fn fill(value: &mut Value, schema: &Value, blank: &Value, expand: bool, path: &str) -> Vec<String> {
    if let Value::Array(items) = value {
        let each = |(index, item)| fill(item, &schema["items"], blank, expand, &format!("{path}[{index}]"));
        return items.iter_mut().enumerate().flat_map(each).collect();
    }
    let mut filled = Vec::new();
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        let path = format!("{path}.{name}").trim_start_matches('.').to_owned();
        // A zero is `false`, or a number like any other. The rest have tests of their own.
        let takes_zero = field["type"] == "boolean" || field["minimum"] == 0;
        let is_meant =
            takes_zero && *blank == 0 || name == "dry_run" || field["narrows"] == true || field["strict"] == true;
        match value.get_mut(name) {
            Some(given) => filled.extend(fill(given, field, blank, expand, &path)),
            None if is_meant => {}
            None => {
                value[name] = if expand && field["type"] != "boolean" { expanded(field, blank) } else { blank.clone() };
                filled.push(path);
            }
        }
    }
    filled
}

fn expanded(schema: &Value, blank: &Value) -> Value {
    match (schema["properties"].as_object(), schema.get("items")) {
        (Some(fields), _) => fields.iter().map(|(name, field)| (name.clone(), expanded(field, blank))).collect(),
        (_, Some(items)) => json!([expanded(items, blank)]),
        _ if schema["type"] == "boolean" => false.into(),
        _ => blank.clone(),
    }
}

#[tokio::test]
async fn every_optional_argument_of_every_tool_may_be_blank_and_the_result_names_it() {
    let world = World::builder().without_worker().start().await;
    let client = world.client("owner").await;
    let mut succeeded = 0;
    for (tool, example) in TOOLS.iter().flat_map(|tool| tool.examples.iter().map(move |example| (tool, example))) {
        let (schema, mut clean): (Value, Value) =
            (tool.arguments_schema.parse().unwrap(), example.input.parse().unwrap());
        if tool.write.is_some() {
            clean["dry_run"] = true.into();
        }
        let request = || world.mappy.requests().pop().map(|seen| (seen.path, seen.query, seen.body["input"].clone()));
        let expected = (client.call(tool.name, clean.clone()).await.code().to_owned(), request());
        for (blank, expand) in blanks().iter().flat_map(|blank| [(blank, false), (blank, true)]) {
            let mut arguments = clean.clone();
            let mut filled = fill(&mut arguments, &schema, blank, expand, "");
            world.clock.advance(Duration::from_secs(1));
            let called = client.call(tool.name, arguments.clone()).await;
            assert_eq!((called.code().to_owned(), request()), expected, "{} {arguments}\n{}", tool.name, called.body);
            if !called.is_error {
                let ignored = called.body["meta"].get("ignored_blanks").cloned().unwrap_or(json!([]));
                let mut ignored: Vec<String> = serde_json::from_value(ignored).unwrap();
                ignored.sort();
                filled.sort();
                assert_eq!(ignored, filled, "{} {arguments}", tool.name);
                succeeded += 1;
            }
        }
    }
    assert!(succeeded >= TOOLS.len() * 10, "{succeeded}");
}

#[tokio::test]
async fn a_blank_never_makes_a_write_do_more() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let period = json!({"since": "2026-11-01", "until": "2026-11-30"});
    for blank in blanks() {
        let post = json!({"summary": "夏", "scheduled_time": blank});
        let cases = [
            ("post.create", json!({"location_ids": [1], "post": {"summary": "夏"}, "dry_run": blank}), "dry_run"),
            ("post.create", json!({"location_ids": [1], "post": post}), "post.scheduled_time"),
            ("post.create", json!({"location_ids": [1], "post": post.to_string()}), "post.scheduled_time"),
            ("post.create", json!({"location_ids": blank, "post": {"summary": "夏"}}), "locations"),
            ("post.create", json!({"location_ids": [1, blank], "post": {"summary": "夏"}}), "location_ids[1]"),
            ("post.delete_many", json!({"batch_id": blank, "post_ids": blank}), "batch_id"),
            ("report.create", json!({"template": "monthly", "period": period, "location_id": blank}), "location_id"),
            ("report.create", json!({"template": "monthly", "period": period, "group_id": blank}), "group_id"),
            ("review.reply", json!({"review_id": 1, "reply": blank, "overwrite": true}), "reply"),
            ("location.update", json!({"location_id": 1, "changes": {"description": blank}}), "changes.description"),
        ];
        for (tool, arguments, path) in cases {
            let error = client.fails(tool, arguments.clone(), "INVALID_ARGUMENTS").await;
            assert_eq!(fault_paths(&error), [path], "{tool} {arguments}");
        }
        let error = client.fails("post.delete", json!({"post_id": blank}), "INVALID_ARGUMENTS").await;
        assert!(error["details"]["faults"][0]["message"].as_str().unwrap().ends_with("do not guess."), "{error}");
    }
    assert!(world.mappy.requests().is_empty());

    let one_store = json!({"template": "monthly", "period": period, "location_id": 1, "group_id": 0});
    let input = sent(&world, &client, "report.create", one_store).await.body["input"].take();
    assert_eq!((&input["location_id"], input.get("group_id")), (&json!(1), None));
    let now = json!({"location_ids": [1], "post": {"summary": "夏", "scheduled_time": null}});
    assert_eq!(client.ok("post.create", now).await["meta"]["ignored_blanks"], json!(["post.scheduled_time"]));
}

#[tokio::test]
async fn blanks_among_changes_erase_nothing() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let mut expected = client.data("location.get", json!({"location_id": 1})).await;
    let changes = json!({
        "description": "新しい紹介文", "phone_numbers": [], "website_uri": "", "regular_hours": {"periods": []}, "clear": [""],
    });
    let written = client.ok("location.update", json!({"location_id": 1, "changes": changes})).await;
    let ignored = ["changes.phone_numbers", "changes.website_uri", "changes.regular_hours", "changes.clear"];
    assert_eq!(written["meta"]["ignored_blanks"], json!(ignored));
    expected["description"] = "新しい紹介文".into();
    expected["pending_edits"] = json!(["description"]);
    assert_eq!(client.data("location.get", json!({"location_id": 1})).await, expected);
}

#[tokio::test]
async fn a_token_among_blanks_runs_what_was_approved() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let post = json!({"summary": "夏", "scheduled_time": "2035-05-01T10:00"});
    let arguments = json!({"location_ids": [1, 2, 3, 4, 5], "post": post, "dry_run": true, "confirm_token": "null"});
    let preview = client.data("post.create", arguments).await;
    world.approve(&preview["approval_url"], "owner").await;
    let token = &preview["confirm_token"];

    let at_once = json!({"confirm_token": token, "post": {"summary": "夏", "scheduled_time": ""}});
    let refused = client.call("post.create", at_once).await.body;
    assert!(refused["details"].to_string().contains("arguments_changed"), "{refused}");
    let among_blanks = json!({"confirm_token": token, "location_ids": [], "post": {"summary": ""}, "user_id": 0});
    assert_eq!(client.data("post.create", among_blanks).await["target_count"], 5);
}
