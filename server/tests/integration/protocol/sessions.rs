use std::time::Duration;

use serde_json::json;

use crate::harness::{Client, Response, World, http};

async fn start(client: &Client) -> String {
    client.rpc("initialize", json!({"protocolVersion": "2025-11-25"})).await.header("mcp-session-id").to_owned()
}

async fn status_in(client: &Client, session: &str) -> u16 {
    let call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "location_get", "arguments": {"location_id": 1}}});
    Response::of(client.post().header("mcp-session-id", session).json(&call)).await.status.as_u16()
}

#[tokio::test]
async fn a_session_goes_on_the_next_morning_and_after_a_new_authorization() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let session = start(&client).await;
    assert!(!session.is_empty());
    assert!(world.app().store.scan("session").await.unwrap().is_empty());
    world.clock.advance(Duration::from_secs(16 * 3_600));
    assert_eq!(status_in(&client, &session).await, 200);
    assert_eq!(status_in(&world.client("owner").await, &session).await, 200);
}

#[tokio::test]
async fn a_session_has_nothing_to_end() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let session = start(&client).await;
    let delete = http().delete(&client.url).bearer_auth(client.token()).header("mcp-session-id", &session);
    let refused = Response::of(delete).await;
    assert_eq!((refused.status.as_u16(), refused.header("allow")), (405, "POST"));
    assert_eq!(status_in(&client, &session).await, 200);
}

#[tokio::test]
async fn the_endpoint_offers_no_stream() {
    let world = World::start().await;
    let client = world.client("owner").await;
    assert_eq!(Response::of(http().get(&client.url)).await.status, 401);
    assert_eq!(Response::of(http().get(&client.url).bearer_auth(client.token())).await.status, 405);
}

#[tokio::test]
async fn a_browser_is_sent_to_the_home_page_and_a_client_is_challenged() {
    const BROWSER: &str = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";
    let world = World::start().await;
    for path in ["/mcp", "/mcp/", "/sse", "/messages"] {
        let get = |accept| http().get(format!("{}{path}", world.url)).header("accept", accept);
        let opened = Response::of(get(BROWSER)).await;
        assert_eq!((opened.status.as_u16(), opened.header("location")), (303, "/"), "{path}");
        let clients =
            ["*/*", "text/event-stream", "text/html, text/event-stream", "application/json, text/html"].map(get);
        for request in clients.into_iter().chain([get(BROWSER).bearer_auth("stale")]) {
            let refused = Response::of(request).await;
            assert!(
                refused.status == 401 && refused.header("www-authenticate").contains("resource_metadata"),
                "{path}"
            );
        }
    }
}
