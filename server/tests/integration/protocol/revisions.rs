use serde_json::{Value, json};

use crate::harness::{Client, Response, World};

const VERSION: &str = "io.modelcontextprotocol/protocolVersion";

fn modern(method: &str, mut params: Value) -> Value {
    params["_meta"] = json!({VERSION: "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}});
    json!({"jsonrpc": "2.0", "id": 7, "method": method, "params": params})
}

async fn send(client: &Client, headers: &[(&str, &str)], body: &Value) -> Response {
    Response::of(headers.iter().fold(client.post(), |post, (name, value)| post.header(*name, *value)).json(body)).await
}

fn one_store() -> Value {
    modern("tools/call", json!({"name": "location_get", "arguments": {"location_id": 1}}))
}

const MIRRORS: [(&str, &str); 3] =
    [("mcp-protocol-version", "2026-07-28"), ("mcp-method", "tools/call"), ("mcp-name", "location_get")];

#[tokio::test]
async fn initialize_keeps_a_known_version_and_otherwise_offers_the_newest_that_has_it() {
    let world = World::start().await;
    let client = world.client("owner").await;
    for (asked, agreed) in [
        ("2024-11-05", "2024-11-05"),
        ("2025-03-26", "2025-03-26"),
        ("2025-06-18", "2025-06-18"),
        ("2025-11-25", "2025-11-25"),
        ("2026-07-28", "2025-11-25"),
        ("1999", "2025-11-25"),
    ] {
        let result =
            client.rpc("initialize", json!({"protocolVersion": asked, "capabilities": {}})).await.json["result"].take();
        assert_eq!(result["protocolVersion"], agreed);
        assert_eq!(result["capabilities"], json!({"tools": {}, "prompts": {}}));
    }
    assert_eq!(client.rpc("ping", json!({})).await.json["result"], json!({}));
    let unknown = client.rpc("resources/list", json!({})).await;
    assert_eq!((unknown.status.as_u16(), &unknown.json["error"]["code"]), (200, &json!(-32601)));
}

#[tokio::test]
async fn a_modern_request_stands_alone() {
    let world = World::start().await;
    let client = world.client("owner").await;
    for method in ["server/discover", "tools/list", "prompts/list"] {
        let response = send(
            &client,
            &[MIRRORS[0], ("mcp-method", method), ("mcp-session-id", "ignored")],
            &modern(method, json!({})),
        )
        .await;
        let result = &response.json["result"];
        assert_eq!((&result["resultType"], &result["cacheScope"]), (&json!("complete"), &json!("private")), "{method}");
        assert!(result["ttlMs"].as_u64().unwrap() > 0);
        assert_eq!(response.header("mcp-session-id"), "");
    }
    let result = send(&client, &MIRRORS, &one_store()).await.json["result"].take();
    assert_eq!((&result["resultType"], &result["structuredContent"]["data"]["id"]), (&json!("complete"), &json!(1)));
    assert_eq!(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "mappy-mcp");
}

#[tokio::test]
async fn modern_faults_have_their_status_and_code() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let with = |pointer: &str, value: Value| {
        let mut body = one_store();
        *body.pointer_mut(pointer).unwrap() = value;
        body
    };
    let future =
        with("/params/_meta", json!({VERSION: "2099-01-01", "io.modelcontextprotocol/clientCapabilities": {}}));
    let [version, method, name] = MIRRORS;
    let cases = [
        (vec![version, method, name], with("/params/_meta", json!(null)), 400, -32602),
        (vec![version, method, name], with("/params/_meta", json!({VERSION: "2026-07-28"})), 400, -32602),
        (vec![version, name], one_store(), 400, -32020),
        (vec![version, method], one_store(), 400, -32020),
        (vec![version, ("mcp-method", "tools/list"), name], one_store(), 400, -32020),
        (vec![version, method, ("mcp-name", "review_list")], one_store(), 400, -32020),
        (vec![("mcp-protocol-version", "2025-11-25"), method, ("mcp-name", "review_list")], one_store(), 400, -32020),
        (vec![version, method, name], future.clone(), 400, -32020),
        (vec![("mcp-protocol-version", "2099-01-01"), method, name], future, 400, -32022),
        (vec![version, ("mcp-method", "ping")], modern("ping", json!({})), 404, -32601),
        (vec![version, ("mcp-method", "initialize")], modern("initialize", json!({})), 404, -32601),
    ];
    for (headers, body, status, code) in cases {
        let response = send(&client, &headers, &body).await;
        assert_eq!(
            (response.status.as_u16(), &response.json["error"]["code"], &response.json["id"]),
            (status, &json!(code), &json!(7)),
            "{headers:?} {body}"
        );
    }
    assert!(world.mappy.requests().is_empty());
}

#[tokio::test]
async fn headers_with_one_meaning_are_served() {
    let world = World::start().await;
    let mut client = world.client("owner").await;
    let legacy = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "location.get", "arguments": {"location_id": 1}}});
    let [version, method, name] = MIRRORS;
    let cases = [
        (vec![("accept", "application/json")], &legacy),
        (
            vec![("accept", "text/event-stream, application/json;q=0.9"), ("mcp-protocol-version", " 2025-06-18 ")],
            &legacy,
        ),
        (vec![("mcp-session-id", "")], &legacy),
        (vec![("mcp-protocol-version", "2025-11-25"), method, name], &one_store()),
        (vec![method, name], &one_store()),
        (vec![version, method, ("mcp-name", "=?base64?bG9jYXRpb25fZ2V0?=")], &one_store()),
    ];
    for (headers, body) in cases {
        assert_eq!(
            send(&client, &headers, body).await.json["result"]["structuredContent"]["data"]["id"],
            1,
            "{headers:?}"
        );
    }
    for path in ["/", "/mcp/", "/messages", "/sse", "/mcp?utm_source=mail"] {
        client.url = format!("{}{path}", world.url);
        assert_eq!(client.data("location_get", json!({"location_id": 1})).await["id"], 1, "{path}");
    }
}
