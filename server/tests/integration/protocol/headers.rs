//! Headers that a proxy has repeated or joined.

use serde_json::json;

use crate::harness::{Response, World, http};
use crate::oauth::flow::Flow;

const TRACE: &str = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";

/// A call with the usual headers, and these lines in place of the one with this name.
async fn call(world: &World, usual: &[(&str, &str)], name: &str, lines: &[&str]) -> Response {
    let headers =
        usual.iter().copied().filter(|(other, _)| *other != name).chain(lines.iter().map(|line| (name, *line)));
    let request = headers.fold(http().post(format!("{}/mcp", world.url)), |post, (name, line)| post.header(name, line));
    let meta = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}});
    let params = json!({"name": "location_get", "arguments": {"location_id": 1}, "_meta": meta});
    Response::of(request.body(json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).to_string()))
        .await
}

#[tokio::test]
async fn copies_of_a_header_are_served_and_values_that_differ_are_refused_by_name() {
    let world = World::start().await;
    let (token, rival) = (world.client("owner").await.token(), world.client("rival").await.token());
    let tokens = [format!("Bearer {token}"), format!("bearer  {token}"), format!("Bearer {rival}")];
    // The name, a value, one that means the same, and one that does not.
    let cases = [
        ("authorization", &*tokens[0], &*tokens[1], &*tokens[2]),
        ("host", "localhost:8750", "LOCALHOST:8750", "evil.example"),
        ("origin", "https://claude.ai", "https://Claude.ai", "https://evil.example"),
        ("content-type", "application/json", r#"Application/JSON; charset=utf-8; note="a, b""#, "text/plain"),
        ("mcp-protocol-version", "2026-07-28", "2026-07-28", "2025-11-25"),
        ("mcp-session-id", "one", "", "two"),
        ("mcp-method", "tools/call", "tools/call", "tools/list"),
        ("mcp-name", "location_get", "location_get", "review_list"),
    ];
    let usual = cases.map(|(name, value, ..)| (name, value));
    for (name, value, same, other) in cases {
        for lines in
            [&[value, same][..], &[same, value], &[&format!("{value}, {same}")], &[&format!("{value},{value}"), same]]
        {
            let served = call(&world, &usual, name, lines).await;
            assert_eq!(served.json["result"]["structuredContent"]["data"]["id"], 1, "{lines:?}: {}", served.text);
        }
        let reached = world.mappy.requests().len();
        for lines in [&[value, other][..], &[other, value], &[&format!("{value}, {other}")]] {
            let refused = call(&world, &usual, name, lines).await;
            assert_eq!((refused.status.as_u16(), &refused.json["error"]["code"]), (400, &json!(-32020)), "{lines:?}");
            assert!(refused.text.contains(&format!("The {name} header")) && !refused.text.contains(&token));
        }
        assert_eq!(world.mappy.requests().len(), reached);
    }
    for (second, goes_on) in [(TRACE.to_owned(), true), (TRACE.replace("4bf9", "5cf9"), false)] {
        assert_eq!(call(&world, &usual, "traceparent", &[&format!("{TRACE}, {second}")]).await.status, 200);
        let sent = world.mappy.requests().pop().unwrap();
        assert_eq!(sent.headers["traceparent"].to_str().unwrap().contains(&TRACE[7..35]), goes_on);
    }
}

#[tokio::test]
async fn older_revisions_the_token_endpoint_and_preflight_get_merged_headers_too() {
    let world = World::start().await;
    let ping = json!({"jsonrpc": "2.0", "id": 1, "method": "ping"});
    let batch = world.client("owner").await.post().header("mcp-protocol-version", "2025-03-26, 2025-03-26");
    assert_eq!(Response::of(batch.json(&[ping])).await.json[0]["result"], json!({}));

    let tokens = Flow::register(&world).await.connect().await;
    let form = "application/x-www-form-urlencoded";
    let refresh = http().post(format!("{}/oauth/token", world.url)).header("content-type", format!("{form}, {form}"));
    assert_eq!(
        Response::of(refresh.body(format!("grant_type=refresh_token&refresh_token={}", tokens.refresh))).await.status,
        200
    );

    let preflight = http().request(reqwest::Method::OPTIONS, format!("{}/mcp", world.url));
    let preflight = ["authorization", "mcp-name"]
        .iter()
        .fold(preflight, |request, name| request.header("access-control-request-headers", *name));
    let allowed = Response::of(preflight.header("origin", "https://claude.ai, https://claude.ai")).await;
    assert_eq!(allowed.header("access-control-allow-origin"), "https://claude.ai");
    assert_eq!(allowed.header("access-control-allow-headers"), "authorization,mcp-name");
}
