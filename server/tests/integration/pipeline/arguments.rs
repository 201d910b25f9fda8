use jiff::tz::TimeZone;
use mappy_mcp::contract::TOOLS;
use mappy_mcp::schema::Schema;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{fault_paths, sent};
use crate::harness::{World, samples};

#[tokio::test]
async fn values_as_models_write_them_reach_mappy_in_their_clean_form() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let may = |more: Value| merged(json!({"since": "2026-05-01", "until": "2026-05-31"}), &more);
    let post = |ids| json!({"location_ids": ids, "post": {"summary": "夏"}});
    let hours = |open, close| json!({"location_ids": [1], "from": "2035-01-01", "to": "2035-01-01", "hours": {"open": open, "close": close}});
    let update = |changes| json!({"location_id": 1, "changes": changes});
    let cases = [
        (
            "location.list",
            json!({"limit": 10}),
            vec![json!({"limit": "10"}), json!({"limit": 10.0}), json!({"limit": " １０ "}), json!("{\"limit\": 10}")],
        ),
        (
            "location.list",
            json!({}),
            vec![
                json!(null),
                json!(""),
                json!({"q": "", "cursor": "", "store_code": "　"}),
                json!({"group_id": null, "limit": null, "user_id": null}),
            ],
        ),
        (
            "location.list",
            json!({"store_code": "123"}),
            vec![json!({"store_code": 123}), json!({"store_code": " 123\n"})],
        ),
        (
            "review.list",
            json!({"has_reply": false}),
            vec![json!({"has_reply": "false"}), json!({"has_reply": "False"}), json!({"has_reply": 0})],
        ),
        (
            "review.list",
            json!({"since": "2026-05-01T00:00:00+09:00", "until": "2026-05-31T23:59:59+09:00"}),
            vec![
                may(json!({})),
                may(json!({"since": "2026/5/1", "until": "2026年5月31日"})),
                may(json!({"since": "2026-04-30T15:00:00Z", "until": "2026-05-31T14:59:59.999Z"})),
                may(json!({"since": "2026-05-01 00:00", "until": "2026/5/31 23:59:59+0900"})),
                may(json!({"since": "2026-04-30 24:00"})),
            ],
        ),
        (
            "insight.summary",
            may(json!({"metrics": ["views", "search_count"], "aggregate": "daily"})),
            vec![
                may(json!({"metrics": "[\"views\",\"search_count\"]", "aggregate": "DAILY"})),
                may(
                    json!({"metrics": "views, search_count", "aggregate": " daily", "since": "２０２６．５．１", "until": "2026-05-31T00:00:00+09:00"}),
                ),
            ],
        ),
        (
            "post.create",
            post(json!([1, 2])),
            vec![
                post(json!("[1,2]")),
                post(json!(["1", "2"])),
                post(json!("1, 2")),
                json!({"location_ids": [1, 2], "post": "{\"summary\": \"夏\"}", "dry_run": "false", "idempotency_key": "", "confirm_token": ""}),
            ],
        ),
        ("post.create", post(json!([7])), vec![post(json!(7)), post(json!("7"))]),
        (
            "location.hours.set",
            hours("09:00", "02:00"),
            vec![hours("9:00", "26:00"), hours("０９：００", "02:00:00"), hours("9時", "26時")],
        ),
        (
            "location.update",
            update(json!({"phone_numbers": ["03-1234-5678"]})),
            vec![update(json!({"phone_numbers": "０３−１２３４ー５６７８", "description": null}))],
        ),
        (
            "location.update",
            update(json!({"website_uri": "https://example.com/%E5%A4%8F"})),
            vec![update(json!({"website_uri": "https://example.com/夏"}))],
        ),
    ];
    for (tool, clean, variants) in cases {
        let expected = sent(&world, &client, tool, clean).await;
        for variant in variants {
            let seen = sent(&world, &client, tool, variant.clone()).await;
            assert_eq!(
                (&seen.path, &seen.query, &seen.body["input"]),
                (&expected.path, &expected.query, &expected.body["input"]),
                "{tool} {variant}"
            );
        }
    }
    let without_arguments = client.rpc("tools/call", json!({"name": "location_list"})).await;
    assert_eq!(
        without_arguments.json["result"]["structuredContent"]["data"]["locations"].as_array().unwrap().len(),
        50
    );
}

fn merged(mut base: Value, more: &Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

#[tokio::test]
async fn what_is_ambiguous_or_would_widen_a_call_is_refused_by_name() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let post = |more| merged(json!({"location_ids": [1], "post": {"summary": "夏"}}), &more);
    let cases = [
        ("review.list", json!({"location_id": -1}), "location_id"),
        ("review.list", json!({"location_id": "渋谷店"}), "location_id"),
        ("review.list", json!({"location_id": 1.5}), "location_id"),
        ("review.list", json!({"location_id": "1²"}), "location_id"),
        ("review.list", json!({"location_id": "1.000"}), "location_id"),
        ("review.list", json!({"location_id": u64::MAX}), "location_id"),
        ("review.list", json!({"location_id": [1, 2]}), "location_id"),
        ("review.list", json!({"has_reply": "maybe"}), "has_reply"),
        ("review.list", json!({"since": "01/02/2026"}), "since"),
        ("review.list", json!({"since": "2026-02-30"}), "since"),
        ("review.list", json!({"limit": 101}), "limit"),
        ("review.list", json!({"location_id": 1, "group_id": 1}), "group_id"),
        ("review.list", json!({"min_rating": 4, "max_rating": 2}), "max_rating"),
        ("review.list", json!([1]), "arguments"),
        ("review.list", json!({"location_id": {"id": 0}}), "location_id"),
        ("review.list", json!({"location": ""}), "location"),
        ("location.update", json!({"location_id": 1, "changes": {"description": ""}}), "changes.description"),
        ("location.get", json!({"location_id": null}), "location_id"),
        ("insight.summary", json!({"since": "2026-04-01", "until": "2026-04-30T23:59:59Z"}), "until"),
        ("post.create", post(json!({"location_ids": "1,234"})), "location_ids"),
        ("post.create", post(json!({"location_ids": [1, "x"]})), "location_ids[1]"),
        ("post.create", post(json!({"post": {"summary": " \n"}})), "post.summary"),
        (
            "post.create",
            post(json!({"post": {"summary": "夏", "scheduled_time": "2035-05-01"}})),
            "post.scheduled_time",
        ),
        (
            "location.hours.set",
            json!({"location_ids": [1], "from": "2035-01-01", "to": "2035-01-01", "hours": {"open": "01:00", "close": "26:00"}}),
            "hours.close",
        ),
    ];
    for (tool, arguments, path) in cases {
        assert_eq!(
            fault_paths(&client.fails(tool, arguments.clone(), "INVALID_ARGUMENTS").await),
            [path],
            "{tool} {arguments}"
        );
    }
    assert!(world.mappy.requests().is_empty());
}

#[tokio::test]
async fn all_faults_come_at_once_and_an_unknown_name_gets_its_nearest() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let error = client
        .fails(
            "ranking.list",
            json!({"locationId": 1, "limit": -1, "aggregate": "hourly", "until": "2026-05-01"}),
            "INVALID_ARGUMENTS",
        )
        .await;
    let mut paths = fault_paths(&error);
    paths.sort_unstable();
    assert_eq!(paths, ["aggregate", "limit", "locationId", "since"]);
    assert!(
        error["details"]["faults"][0]["message"].as_str().unwrap().ends_with("The nearest is location_id."),
        "{error}"
    );
    assert_eq!((&error["retryable"], error["request_id"].as_str().unwrap().len()), (&json!(false), 26));

    let flood: serde_json::Map<_, _> = (0..10_000).map(|number| (format!("key{number}"), json!(1))).collect();
    assert_eq!(fault_paths(&client.fails("location.list", flood.into(), "INVALID_ARGUMENTS").await).len(), 50);
}

#[tokio::test]
async fn only_a_true_near_miss_is_suggested() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let tools = [
        ("post_rotate", None),
        ("media_update", None),
        ("report_delete", None),
        ("", None),
        ("post_creat", Some("post_create")),
        ("reviews.list", Some("review_list")),
        ("list_location", Some("location_list")),
        ("LocationGet", Some("location_get")),
    ];
    for (name, meant) in tools {
        let answer = client.rpc("tools/call", json!({"name": name})).await;
        let message = answer.json["error"]["message"].as_str().unwrap();
        assert_eq!(TOOLS.iter().map(|tool| tool.wire_name).find(|known| message.contains(known)), meant, "{message}");
    }
    let fields = [
        ("categories", "There are only phone_numbers, website_uri,"),
        ("title", "There are only phone_numbers, website_uri,"),
        ("website_url", "The nearest is website_uri."),
        ("phoneNumber", "The nearest is phone_numbers."),
    ];
    for (name, said) in fields {
        let arguments = json!({"location_id": 1, "changes": {name: "a"}});
        let error = client.fails("location.update", arguments, "INVALID_ARGUMENTS").await;
        assert!(error["details"]["faults"][0]["message"].as_str().unwrap().contains(said), "{error}");
    }
}

#[tokio::test]
async fn an_admin_names_a_user_unless_the_tool_is_about_the_admin() {
    let world = World::start().await;
    let agency = world.client("agency").await;
    agency.fails("location.list", json!({}), "USER_REQUIRED").await;
    assert!(world.mappy.requests().is_empty());
    agency.ok("location.list", json!({"user_id": 101})).await;
    assert_eq!(agency.data("account.get", json!({})).await["today"], world.app().today().to_string());
}

/// Writes scalars as strings, and lists and objects as JSON text, wherever the next coin says so.
fn as_a_model_might(value: &Value, coins: &mut impl Iterator<Item = bool>) -> Value {
    let inner = match value {
        Value::Object(fields) => Value::Object(
            fields.iter().rev().map(|(name, field)| (name.clone(), as_a_model_might(field, coins))).collect(),
        ),
        Value::Array(items) => items.iter().map(|item| as_a_model_might(item, coins)).collect(),
        other => other.clone(),
    };
    if coins.next() == Some(true) && !inner.is_string() { inner.to_string().into() } else { inner }
}

#[test]
fn normalising_undoes_any_stringifying_and_then_changes_nothing() {
    let zone = TimeZone::get("Asia/Tokyo").unwrap();
    let coins = samples(prop::collection::vec(any::<bool>(), 40), 12);
    for (tool, example) in TOOLS.iter().flat_map(|tool| tool.examples.iter().map(move |example| (tool, example))) {
        let checked = |mut arguments: Value| {
            assert_eq!(Schema::of(tool).check(&mut arguments, &zone).faults, [], "{} {arguments}", tool.name);
            arguments.to_string()
        };
        let clean = checked(example.input.parse().unwrap());
        assert_eq!(checked(clean.parse().unwrap()), clean);
        for coins in &coins {
            assert_eq!(checked(as_a_model_might(&clean.parse().unwrap(), &mut coins.iter().copied())), clean);
        }
    }
}

#[test]
fn whatever_a_field_holds_it_is_refused_or_kept_and_never_dropped() {
    let zone = TimeZone::get("Asia/Tokyo").unwrap();
    let odd = prop_oneof![
        "[0-9０-９TZ:/年月日時 ,.+-]{1,24}".prop_map(Value::from),
        "\\PC{1,6}".prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from)
    ];
    let odd: Vec<Value> = samples(odd, 40)
        .into_iter()
        .filter(|value| value.as_str().is_none_or(|text| !text.trim().is_empty()))
        .collect();
    for tool in TOOLS {
        for (name, value) in
            Schema::of(tool).arguments.properties.keys().flat_map(|name| odd.iter().map(move |value| (name, value)))
        {
            let mut arguments = merged(tool.examples[0].input.parse().unwrap(), &json!({name: value}));
            let faults = Schema::of(tool).check(&mut arguments, &zone).faults;
            assert!(!faults.is_empty() || arguments.get(name).is_some(), "{} dropped {name}: {value}", tool.name);
        }
    }
}
