use serde_json::json;

use crate::harness::{Response, World, http};

#[tokio::test]
async fn foreign_hosts_and_origins_are_refused() {
    let world =
        World::with(&["--allowed-origins", "https://console.example.com/", "--allowed-hosts", "mcp.internal"]).await;
    let client = world.client("owner").await;
    let cases = [
        ("origin", "https://evil.example", 403),
        ("origin", "https://claude.ai.evil.example", 403),
        ("origin", "http://localhost.evil.example", 403),
        ("origin", "null", 403),
        ("origin", "https://claude.ai", 200),
        ("origin", "http://localhost:6274", 200),
        ("origin", "https://console.example.com", 200),
        ("host", "evil.example", 403),
        ("host", "127.0.0.1.evil.example:8750", 403),
        ("host", "LOCALHOST:1234", 200),
        ("host", "mcp.internal:443", 200),
    ];
    for (name, value, status) in cases {
        let ping = client.post().header(name, value).json(&json!({"jsonrpc": "2.0", "id": 1, "method": "ping"}));
        assert_eq!(Response::of(ping).await.status, status, "{name}: {value}");
    }
    for (name, value) in [("host", "evil.example"), ("origin", "https://evil.example")] {
        let token =
            http().post(format!("{}/demo/token", world.url)).header(name, value).json(&json!({"login": "owner"}));
        assert_eq!(Response::of(token).await.status, 403);
    }
    assert_eq!(
        Response::of(http().get(format!("{}/health", world.url)).header("host", "a-load-balancer")).await.status,
        200
    );
}

#[tokio::test]
async fn a_browser_client_passes_preflight_and_can_read_the_challenge() {
    let world = World::start().await;
    let preflight = async |path| {
        let request = http()
            .request(reqwest::Method::OPTIONS, format!("{}{path}", world.url))
            .header("origin", "https://claude.ai");
        Response::of(
            request
                .header("access-control-request-method", "POST")
                .header("access-control-request-headers", "authorization,mcp-method"),
        )
        .await
    };
    for path in
        ["/mcp", "/sse", "/messages", "/oauth/token", "/oauth/register", "/.well-known/oauth-authorization-server"]
    {
        let response = preflight(path).await;
        assert_eq!(response.status, 204, "{path}");
        assert_eq!(response.header("access-control-allow-origin"), "https://claude.ai");
        assert_eq!(response.header("access-control-allow-headers"), "authorization,mcp-method");
    }
    assert_eq!(preflight("/demo/token").await.header("access-control-allow-origin"), "");

    let challenge = Response::of(http().post(format!("{}/mcp", world.url)).header("origin", "https://claude.ai")).await;
    assert_eq!(
        (challenge.status.as_u16(), challenge.header("access-control-allow-origin")),
        (401, "https://claude.ai")
    );
    assert!(challenge.header("access-control-expose-headers").contains("WWW-Authenticate"));
}
