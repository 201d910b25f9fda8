use std::time::Duration;

use mappy_mcp::contract::ScopeSet;
use mappy_mcp::store::Transaction;
use serde_json::json;

use crate::harness::{Response, World, http};

async fn call_with(world: &World, authorization: &str, arguments: serde_json::Value) -> Response {
    let call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "location_list", "arguments": arguments}});
    Response::of(http().post(format!("{}/mcp", world.url)).header("authorization", authorization).json(&call)).await
}

#[tokio::test]
async fn a_bad_token_is_401_and_says_why() {
    let world = World::start().await;
    let (token, revoked) = (world.client("owner").await.token(), world.client("owner").await);
    world.app().store.commit(Transaction::new().delete(revoked.caller.grant.key())).await.unwrap();
    let refused = async |authorization: String, arguments, cause: &str| {
        let response = call_with(&world, &authorization, arguments).await;
        assert_eq!(response.status, 401);
        assert!(response.text.contains(cause), "{}", response.text);
        assert!(
            response
                .header("www-authenticate")
                .contains(&format!("resource_metadata=\"{}/.well-known/oauth-protected-resource/mcp\"", world.url))
        );
    };
    refused(String::new(), json!({}), "Sign in").await;
    refused(format!("Bearer {}", &token[..token.len() - 2]), json!({}), "not one that this server issued").await;
    refused(format!("Bearer {}", revoked.token()), json!({}), "revoked").await;
    refused(format!("Bearer {}", revoked.token()), json!({"limit": -1}), "revoked").await;
    assert!(world.mappy.requests().is_empty());

    world.clock.advance(Duration::from_secs(3_500));
    assert_eq!(call_with(&world, &format!("bearer  {token}"), json!({})).await.status, 200);
    world.clock.advance(Duration::from_secs(100));
    refused(format!("Bearer {token}"), json!({}), "expired").await;
    assert_eq!(world.mappy.requests().len(), 1);
}

#[tokio::test]
async fn a_missing_scope_is_403_with_the_tool_result_as_its_body() {
    let world = World::start().await;
    let client = world.client_with("owner", ScopeSet::from_names("mappy:location:read"), "narrow").await;
    let called = client.call("review.list", json!({"no_such_argument": 1})).await;
    assert_eq!((called.response.status.as_u16(), called.code()), (403, "INSUFFICIENT_SCOPE"));
    assert_eq!(called.body["details"]["missing_scopes"], json!(["mappy:reviews:read"]));
    let challenge = called.response.header("www-authenticate");
    assert!(
        challenge.contains(r#"error="insufficient_scope", scope="mappy:location:read mappy:reviews:read""#),
        "{challenge}"
    );
    assert!(challenge.contains("error_description=") && challenge.contains("resource_metadata="), "{challenge}");
    assert_eq!(called.response.json["result"]["_meta"], json!({"mcp/www_authenticate": [challenge]}));

    let meta = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}});
    let modern = client.rpc("tools/call", json!({"name": "review_list", "_meta": meta})).await.json["result"].take();
    assert_eq!(modern["_meta"]["mcp/www_authenticate"], json!([challenge]));
    assert_eq!(modern["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "mappy-mcp");
}
