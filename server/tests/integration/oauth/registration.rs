use std::time::Duration;

use serde_json::json;

use super::browser::assert_says;
use super::flow::{Flow, REDIRECT, assert_refused, register};
use crate::harness::{Response, World, http};

const DAY: Duration = Duration::from_secs(24 * 3_600);

#[tokio::test]
async fn cursor_registers_its_three_redirects_and_is_told_that_it_is_public() {
    let world = World::start().await;
    let uris = [
        "cursor://anysphere.cursor-mcp/oauth/callback",
        "https://www.cursor.com/agents/mcp/oauth/callback",
        "http://localhost:8787/callback",
    ];
    let metadata = json!({"redirect_uris": uris, "token_endpoint_auth_method": "client_secret_post", "logo_uri": null});
    let registered = register(&world, metadata).await;
    assert_eq!((registered.status.as_u16(), registered.header("cache-control")), (201, "no-store"));
    assert_eq!(registered.json["token_endpoint_auth_method"], "none");
    assert!(registered.json.get("client_secret").is_none());
    let flow = Flow::of(&world, registered.json["client_id"].as_str().unwrap());
    for uri in uris {
        let answer = flow.allow("owner", &[("redirect_uri", uri)], &[]).await;
        assert!(answer.header("location").starts_with(&format!("{uri}?code=")), "{answer:?}");
    }
}

#[tokio::test]
async fn only_redirects_on_the_allowlist_register() {
    let world = World::with(&["--redirect-uris", "https://app.example/back, https://app.example/for/{id}"]).await;
    for uri in ["https://app.example/back", "https://app.example/for/a-1", "http://[::1]:9/any?x=1"] {
        assert_eq!(register(&world, json!({"redirect_uris": [uri]})).await.status, 201, "{uri}");
    }
    let refused = [
        "https://other.example/back",
        "http://app.example/back",
        "https://app.example/back/",
        "https://app.example/back?x=1",
        "https://app.example/for/",
        "https://app.example/for/{id}",
        "https://app.example/for/../elsewhere",
        "http://localhost.other.example/",
        "http://localhost@other.example/",
        "http://localhost\\@other.example/",
        "http://localhost/back#part",
        "http://local\nhost/back",
        "javascript://localhost/%0aalert(1)",
        "/back",
    ];
    for uri in refused {
        let alone = register(&world, json!({"redirect_uris": [uri]})).await;
        assert_refused(&alone, "invalid_redirect_uri");
        assert!(alone.text.contains("MAPPY_MCP_REDIRECT_URIS"), "{uri}");
        let mixed = register(&world, json!({"redirect_uris": [uri, REDIRECT]})).await;
        assert_eq!(mixed.json["redirect_uris"], json!([REDIRECT]), "{uri}");
    }
}

#[tokio::test]
async fn vs_code_registers_and_can_use_only_the_redirects_that_were_kept() {
    let world = World::start().await;
    let uris = ["https://insiders.vscode.dev/redirect", "https://vscode.dev/redirect", "http://127.0.0.1:33418/"];
    let registered = register(&world, json!({"redirect_uris": uris})).await;
    assert_eq!((registered.status.as_u16(), &registered.json["redirect_uris"]), (201, &json!(uris[1..])));
    let flow = Flow::of(&world, registered.json["client_id"].as_str().unwrap());
    assert_says(&flow.authorize(&[("redirect_uri", uris[0])]).await, 400, "invalid_redirect_uri");
    flow.connect_with("owner", &[("redirect_uri", uris[1])], &[]).await;
}

#[test]
fn each_deployment_file_can_set_the_client_settings() {
    for file in
        [include_str!("../../../../deploy/compose.yaml"), include_str!("../../../../deploy/cloudformation.yaml")]
    {
        for setting in ["REDIRECT_URIS", "CLIENT_HOSTS", "ALLOWED_ORIGINS", "RATE_REGISTER"] {
            assert!(file.contains(&format!("MAPPY_MCP_{setting}")), "{setting}");
        }
    }
}

#[tokio::test]
async fn bad_metadata_gets_the_error_that_its_rfc_names() {
    let world = World::start().await;
    let cases = [
        (json!({}), "invalid_redirect_uri"),
        (json!({"redirect_uris": vec![REDIRECT; 100]}), "invalid_redirect_uri"),
        (json!({"redirect_uris": REDIRECT}), "invalid_client_metadata"),
        (json!({"redirect_uris": [REDIRECT], "grant_types": ["client_credentials"]}), "invalid_client_metadata"),
        (json!({"redirect_uris": [REDIRECT], "response_types": ["token"]}), "invalid_client_metadata"),
        (json!(["name", [REDIRECT], null, null]), "invalid_client_metadata"),
    ];
    for (metadata, error) in cases {
        assert_refused(&register(&world, metadata).await, error);
    }
    let name = format!("Cla\u{202e}u\u{1b}de\n{}", "x".repeat(10_000));
    let registered = register(&world, json!({"client_name": name, "redirect_uris": [REDIRECT]})).await;
    assert_eq!(registered.json["client_name"], format!("Claude {}", "x".repeat(73)));
}

#[tokio::test]
async fn registrations_are_limited_for_each_address_and_for_all_together() {
    let world = World::with(&["--rate-register", "2", "--trusted-proxies", "127.0.0.1"]).await;
    let register_from = async |address: &str| {
        let request = http().post(format!("{}/oauth/register", world.url)).header("x-forwarded-for", address);
        Response::of(request.json(&json!({"redirect_uris": [REDIRECT]}))).await
    };
    for (address, status) in [("2001:db8::1", 201), ("2001:db8::2", 201), ("2001:db8::3", 429)] {
        assert_eq!(register_from(address).await.status, status);
    }
    for host in 1..=8 {
        assert_eq!(register_from(&format!("192.0.2.{host}")).await.status, 201);
    }
    let refused = register_from("192.0.2.9").await;
    assert_eq!(refused.status, 429);
    world.clock.advance(Duration::from_secs(refused.header("retry-after").parse().unwrap()));
    assert_eq!(register_from("192.0.2.9").await.status, 201);
}

#[tokio::test]
async fn a_registration_expires_unless_it_is_used() {
    let world = World::start().await;
    let (unused, used) = (Flow::register(&world).await, Flow::register(&world).await);
    let tokens = used.connect().await;
    world.clock.advance(DAY);
    assert_says(&unused.authorize(&[]).await, 400, "invalid_client");

    world.clock.advance(DAY * 60);
    assert_refused(&used.refresh(&tokens.refresh, &[]).await, "invalid_grant");
    assert_eq!(used.authorize(&[]).await.status, 200);
    world.clock.advance(DAY * 30);
    assert_refused(&used.refresh(&tokens.refresh, &[]).await, "invalid_client");
}
