use proptest::prelude::*;
use serde_json::{Value, json};

use crate::harness::{Response, World, samples};
use mappy_mcp::contract::ScopeSet;

#[tokio::test]
async fn a_broken_message_names_its_cause_and_never_reaches_mappy() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let cases: [(&[u8], i32, &str); 10] = [
        (br#"{"jsonrpc":"2.0","id":1,"method":"#, -32700, "EOF"),
        (b"", -32700, "EOF"),
        (b"{\"jsonrpc\":\"2.0\",\"id\":\"\xff\"}", -32700, "UTF-8"),
        (b"42", -32600, "object"),
        (b"[]", -32600, "batch"),
        (br#"{"id":1,"method":"ping"}"#, -32600, "jsonrpc"),
        (br#"{"jsonrpc":"2.0","id":null,"method":"ping"}"#, -32600, "id"),
        (br#"{"jsonrpc":"2.0","id":1,"method":5}"#, -32600, "method"),
        (br#"{"jsonrpc":"2.0","id":1,"method":"ping","method":"tools/call"}"#, -32600, "duplicate"),
        (br#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":["location_list"]}"#, -32602, "params"),
    ];
    for (body, code, cause) in cases {
        let response = Response::of(client.post().body(body)).await;
        assert_eq!(
            (response.status.as_u16(), &response.json["error"]["code"]),
            (400, &json!(code)),
            "{}",
            response.text
        );
        assert!(response.text.contains(cause), "{}", response.text);
    }
    let unknown = client.rpc("tools/call", json!({"name": "locations.lst"})).await.json["error"].take();
    assert_eq!(unknown["code"], -32602);
    assert_eq!(
        unknown["message"],
        "Unknown tool: locations.lst. Did you mean location_list? tools/list has every tool."
    );
    let far = client.rpc("tools/call", json!({"name": "send_invoice"})).await.json["error"].take();
    assert_eq!(far["message"], "Unknown tool: send_invoice. tools/list has every tool.");
    let deep =
        client.call_raw("location.list", &format!(r#"{{"q":{}{}}}"#, "[".repeat(50_000), "]".repeat(50_000))).await;
    assert!(deep.body["details"].to_string().contains("nested"), "{}", deep.body);
    assert!(world.mappy.requests().is_empty());
}

#[tokio::test]
async fn a_body_may_have_10_mib_with_a_valid_token_and_else_256_kib() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let ping = r#"{"jsonrpc":"2.0","id":1,"method":"ping"}"#;
    let to = |path: &str| crate::harness::http().post(format!("{}{path}", world.url));
    for (request, bytes, status, words) in [
        (client.post(), 10 << 20, 200, "result"),
        (client.post(), (10 << 20) + 1, 413, "10 MiB"),
        (to("/mcp"), 256 << 10, 401, "Sign in"),
        (to("/mcp"), (256 << 10) + 1, 413, "256 KiB"),
        (to("/mcp").bearer_auth("made-up"), 3_000_000, 401, "invalid_token"),
        (to("/oauth/token").bearer_auth(client.token()), 3_000_000, 413, "256 KiB"),
    ] {
        let response = Response::of(request.body(ping.to_owned() + &" ".repeat(bytes - ping.len()))).await;
        assert_eq!((response.status.as_u16(), response.text.contains(words)), (status, true), "{}", response.text);
    }
}

#[tokio::test]
async fn notifications_and_responses_are_accepted_without_an_answer() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let unanswerable_write = json!({"jsonrpc": "2.0", "method": "tools/call", "params": {"name": "review.reply", "arguments": {"review_id": 1, "reply": "x"}}});
    for body in [
        json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
        json!({"jsonrpc": "2.0", "id": 1, "result": {}}),
        unanswerable_write,
    ] {
        let response = Response::of(client.post().json(&body)).await;
        assert_eq!((response.status.as_u16(), response.text.as_str()), (202, ""));
    }
    assert!(world.mappy.requests().is_empty());
}

#[tokio::test]
async fn each_message_of_a_batch_is_scoped_and_limited() {
    let world = World::with(&["--rate-read", "3"]).await;
    let client = world.client_with("owner", ScopeSet::from_names("mappy:location:read"), "batcher").await;
    let call = |id, name| json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": {"name": name, "arguments": {"limit": 1}}});
    let notification = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
    let batch = json!([
        call(1, "location_list"),
        notification,
        call(2, "review_list"),
        5,
        call(3, "location_list"),
        call(4, "location_list")
    ]);
    let response = Response::of(client.post().json(&batch)).await;
    let summary = |answer: &Value| {
        let body: Value = answer["result"]["content"][0]["text"]
            .as_str()
            .map_or(json!({"error_code": answer["error"]["code"]}), |text| text.parse().unwrap());
        json!([answer["id"], body["error_code"]])
    };
    let answers: Value = response.json.as_array().unwrap().iter().map(summary).collect();
    assert_eq!(answers, json!([[1, null], [2, "INSUFFICIENT_SCOPE"], [null, -32600], [3, null], [4, "RATE_LIMITED"]]));

    assert_eq!(Response::of(client.post().json(&json!([notification]))).await.status, 202);
    assert_eq!(Response::of(client.post().json(&vec![&notification; 21])).await.status, 400);
    assert_eq!(Response::of(client.post().header("mcp-protocol-version", "2025-06-18").json(&batch)).await.status, 400);
}

#[tokio::test]
async fn any_message_gets_a_well_formed_answer_with_its_own_id() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let leaf = prop_oneof![
        Just(json!(null)),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        "\\PC{0,8}".prop_map(Value::from)
    ];
    let any_json = leaf.prop_recursive(3, 12, 3, |inner| {
        let key = prop::sample::select(vec!["name", "arguments", "_meta", "limit", "x"]).prop_map(String::from);
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::btree_map(key, inner, 0..3).prop_map(|fields| json!(fields))
        ]
    });
    let method =
        prop::sample::select(vec!["ping", "initialize", "tools/call", "prompts/get", "server/discover", "nope"]);
    for (id, method, params, cut) in
        samples((any_json.clone(), method, any_json, prop::option::weighted(0.2, any::<prop::sample::Index>())), 300)
    {
        let mut body = json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string().into_bytes();
        body.truncate(cut.map_or(body.len(), |cut| cut.index(body.len())));
        let response = Response::of(client.post().body(body.clone())).await;
        let context = format!("{} gave {response:?}", String::from_utf8_lossy(&body));
        assert!([200, 400].contains(&response.status.as_u16()), "{context}");
        assert_ne!(response.json.get("result").is_some(), response.json.get("error").is_some(), "{context}");
        let is_usable = cut.is_none() && (id.is_string() || id.is_number());
        assert_eq!(response.json["id"], if is_usable { id } else { Value::Null }, "{context}");
    }
}
