//! How Laravel really reads requests and writes answers.

use base64::Engine;
use mappy_mcp::crypto::BASE64;
use serde_json::{Value, json};

use super::{fault_paths, review, sent};
use crate::harness::{Fault, Response, World};

#[tokio::test]
async fn a_query_is_written_as_php_reads_it() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let reviews = sent(
        &world,
        &client,
        "review.list",
        json!({"since": "2026-05-01", "until": "2026-05-02", "has_reply": false, "allow_long_range": true}),
    )
    .await;
    let mut pairs: Vec<&str> = reviews.query.split('&').collect();
    pairs.sort_unstable();
    assert_eq!(
        pairs,
        [
            "has_reply=0",
            "limit=50",
            "since=2026-05-01T00%3A00%3A00%2B09%3A00",
            "until=2026-05-02T23%3A59%3A59%2B09%3A00"
        ]
    );
    assert_eq!((reviews.method.as_str(), reviews.headers["accept"].to_str().unwrap()), ("GET", "application/json"));

    let groups = sent(
        &world,
        &client,
        "group.compare",
        json!({"group_ids": [1, 2], "since": "2026-05-01", "until": "2026-05-02"}),
    )
    .await;
    assert!(groups.query.contains("group_ids%5B%5D=1&group_ids%5B%5D=2"), "{}", groups.query);
    let hostile = sent(&world, &client, "location.list", json!({"q": "a&user_id=5#渋"})).await;
    assert_eq!(super::query(&hostile), json!({"q": "a&user_id=5#渋", "limit": "50"}));
}

#[tokio::test]
async fn an_id_cannot_leave_its_path_and_a_body_cannot_change_the_verb() {
    let world = World::start().await;
    let client = world.client("owner").await;
    for id in ["..", "../audit-events", "%2e%2e", "a\\b"] {
        world.clock.advance(std::time::Duration::from_secs(1));
        assert!(client.call("batch.status", json!({"batch_id": id})).await.is_error);
    }
    client.fails("review.reply", json!({"review_id": 1, "reply": "x", "_method": "DELETE"}), "INVALID_ARGUMENTS").await;
    assert!(world.mappy.requests().is_empty());

    let preview = sent(
        &world,
        &client,
        "review.reply",
        json!({"review_id": 1, "reply": "x", "dry_run": true, "idempotency_key": "k"}),
    )
    .await;
    assert_eq!(
        (preview.path.as_str(), &preview.body),
        ("/api/mcp/reviews/1/reply/preview", &json!({"input": {"reply": "x", "overwrite": false}}))
    );
}

#[tokio::test]
async fn mappy_gets_an_assertion_and_the_trace_but_never_the_clients_token() {
    let world = World::start().await;
    let client = world.client("agency").await;
    let call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "location_list", "arguments": {"user_id": 101}}});
    let response = Response::of(
        client.post().header("traceparent", "00-0af7651916cd43dd8448eb211c80319c-00f067aa0ba902b7-01").json(&call),
    )
    .await;
    let request_id = response.json["result"]["structuredContent"]["meta"]["request_id"].as_str().unwrap();
    let headers = world.mappy.requests().pop().unwrap().headers;
    let header = |name: &str| headers[name].to_str().unwrap();
    let claims: Value =
        serde_json::from_slice(&BASE64.decode(header("authorization").split('.').nth(1).unwrap()).unwrap()).unwrap();
    let named = ["aud", "sub", "client_id", "htm", "htu", "jti"].map(|claim| claims[claim].as_str().unwrap());
    assert_eq!(named, ["mappy-api", "admin:1", "test-client", "GET", "/api/mcp/locations", request_id]);
    assert_eq!(claims["exp"].as_i64().unwrap() - claims["iat"].as_i64().unwrap(), 60);
    assert_eq!((header("x-request-id"), response.header("x-request-id")), (request_id, request_id));
    assert!(
        header("traceparent").starts_with("00-0af7651916cd43dd8448eb211c80319c-")
            && !header("traceparent").contains("00f067aa0ba902b7")
    );
}

#[tokio::test]
async fn phps_shapes_numbers_dates_and_escapes_are_undone() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let reviews = r#"{"links":[],"data":{"total":"2","reviews":{
        "3":{"rating":"5","id":"1","location_id":1,"location_title":"\u6e0b\u8c37\u5e97","comment":"a\/b \"\ud83d\ude00\"\n","email":"x@example.com",
             "create_time":"2026-05-01T01:00:00.000000Z","update_time":"2026-05-01 10:00:00"}}},"next_cursor":""}"#;
    world.mappy.next([Fault::answer(200, reviews)]);
    let called = client.call("review.list", json!({})).await;
    assert_eq!(called.body["data"], json!({"total": 2, "reviews": [review(1, "a/b \"😀\"\n")]}));
    assert_eq!(called.body["meta"]["next_cursor"], Value::Null);
    assert!(
        called.response.text.contains("渋谷店")
            && !called.response.text.contains("\\u")
            && !called.response.text.contains("\\/")
    );

    let store = r#"{"data":{"id":1,"name":8802235673275682965,"title":"t","categories":{},"phone_numbers":[],"regular_hours":[],"data_source":"x",
        "latlng":{"latitude":"35.6500000","longitude":139},"raw":[],"special_hours":[
        {"date":"2026-04-30T15:00:00.000000Z","closed":1},{"date":"2026-05-02 00:00:00","closed":"0","open":"09:00:00","close":"24:00:00"},{"date":"2026-05-03","closed":true}]}}"#;
    world.mappy.next([Fault::answer(200, store)]);
    let store = client.data("location.get", json!({"location_id": 1, "include_raw": true})).await;
    let some = ["name", "categories", "regular_hours", "latlng", "raw"].map(|name| &store[name]);
    assert_eq!(json!(some), json!(["8802235673275682965", [], null, {"latitude": 35.65, "longitude": 139}, {}]));
    let day =
        |date, closed, open: Value, close: Value| json!({"date": date, "closed": closed, "open": open, "close": close});
    let closed = |date| day(date, true, Value::Null, Value::Null);
    assert_eq!(
        store["special_hours"],
        json!([closed("2026-05-01"), day("2026-05-02", false, json!("09:00"), json!("24:00")), closed("2026-05-03")])
    );
}

#[tokio::test]
async fn raw_loses_its_credentials_and_keeps_large_ids_exact() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let mut store = client.data("location.get", json!({"location_id": 1})).await;
    let secrets = [
        "access_token",
        "refreshToken",
        "CLIENT_SECRET",
        "apiKey",
        "x-api-key",
        "Authorization",
        "password",
        "private_key",
        "key",
    ];
    let hidden: serde_json::Map<_, _> =
        secrets.into_iter().map(|key| (key.to_owned(), json!({"value": "s3cret"}))).collect();
    store["raw"] = json!({"cid": 8802235673275682965_u64, "max": u64::MAX, "keywords": [hidden, 1.5], "author": null});
    world.mappy.next([Fault::answer(200, json!({"data": store}).to_string().replace("password", "pass\\u0077ord"))]);
    let raw = client.data("location.get", json!({"location_id": 1, "include_raw": true})).await["raw"].take();
    assert_eq!(
        raw,
        json!({"cid": "8802235673275682965", "max": "18446744073709551615", "keywords": [{}, 1.5], "author": null})
    );
}

#[tokio::test]
async fn validation_errors_keep_their_paths_and_contract_errors_pass_through() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let error = async |status, body: Value, code| {
        world.mappy.next([Fault::answer(status, body)]);
        client.fails("review.reply", json!({"review_id": 1, "reply": "x"}), code).await
    };
    let invalid = json!({"message": "The given data was invalid.", "errors": {"input.post.summary": ["Too long."], "input.media.0.category": ["Unknown."]}});
    assert_eq!(fault_paths(&error(422, invalid, "INVALID_ARGUMENTS").await), ["post.summary", "media[0].category"]);
    let forbidden =
        json!({"error_code": "FORBIDDEN_LOCATION", "details": {"location_id": 8802, "debug": {"token": "s3cret"}}});
    assert_eq!(error(403, forbidden, "FORBIDDEN_LOCATION").await["details"], json!({"location_id": 8802, "debug": {}}));
    let google =
        error(502, json!({"error_code": "GBP_ERROR", "message": "Quota exceeded.", "details": []}), "GBP_ERROR").await;
    assert_eq!(google["details"], json!({"reason": "Quota exceeded."}));
    let foreign =
        error(402, json!({"error_code": "PLAN_EXPIRED", "message": "契約が終了しています"}), "PLAN_EXPIRED").await;
    assert_eq!((&foreign["details"]["reason"], &foreign["retryable"]), (&json!("契約が終了しています"), &json!(false)));
}
