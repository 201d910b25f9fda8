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
async fn a_session_ends_after_thirty_idle_minutes() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let session = start(&client).await;
    for (idle_minutes, status) in [(29, 200), (29, 200), (31, 404)] {
        world.clock.advance(Duration::from_secs(idle_minutes * 60));
        assert_eq!(status_in(&client, &session).await, status);
    }
    client.ok("location.get", json!({"location_id": 1})).await;
}

#[tokio::test]
async fn a_session_belongs_to_its_grant_and_ends_on_delete() {
    let world = World::start().await;
    let (client, other) = (world.client("owner").await, world.client("owner").await);
    let session = start(&client).await;
    let delete = async |client: &Client| {
        Response::of(http().delete(&client.url).bearer_auth(client.token()).header("mcp-session-id", &session))
            .await
            .status
    };
    assert_eq!(status_in(&other, &session).await, 404);
    assert_eq!(status_in(&client, "not-a-session").await, 404);
    assert_eq!(delete(&other).await, 404);
    assert_eq!(status_in(&client, &session).await, 200);
    assert_eq!(delete(&client).await, 204);
    assert_eq!(status_in(&client, &session).await, 404);
}

#[tokio::test]
async fn the_endpoint_offers_no_stream() {
    let world = World::start().await;
    let client = world.client("owner").await;
    assert_eq!(Response::of(http().get(&client.url)).await.status, 401);
    assert_eq!(Response::of(http().get(&client.url).bearer_auth(client.token())).await.status, 405);
}
