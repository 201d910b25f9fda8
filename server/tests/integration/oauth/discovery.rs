use reqwest::Method;
use serde_json::{Value, json};

use super::flow::{Flow, assert_refused, works};
use crate::harness::{Response, World, http};

async fn document(url: &str) -> Value {
    Response::of(http().get(url)).await.json
}

#[tokio::test]
async fn the_server_metadata_names_what_clients_look_for() {
    let world = World::start().await;
    let server = document(&format!("{}/.well-known/oauth-authorization-server", world.url)).await;
    assert_eq!(server["issuer"], world.url);
    for (name, path) in
        [("authorization", "authorize"), ("token", "token"), ("registration", "register"), ("revocation", "revoke")]
    {
        assert_eq!(server[format!("{name}_endpoint")], format!("{}/oauth/{path}", world.url));
    }
    assert_eq!(server["code_challenge_methods_supported"], json!(["S256"]));
    assert_eq!(server["token_endpoint_auth_methods_supported"], json!(["none"]));
    assert_eq!(server["authorization_response_iss_parameter_supported"], true);
    assert_eq!(server["client_id_metadata_document_supported"], true);
    assert_eq!(server["scopes_supported"], json!(mappy_mcp::contract::ScopeSet::all().names()));
}

#[tokio::test]
async fn the_server_metadata_is_also_served_under_the_endpoints_path() {
    let world = World::start().await;
    let url = format!("{}/.well-known/oauth-authorization-server", world.url);
    for path in ["/", "/mcp", "/mcp/", "/sse", "/messages"] {
        assert_eq!(document(&format!("{url}{path}")).await, document(&url).await, "{path}");
    }
    assert_eq!(Response::of(http().get(format!("{url}/other"))).await.status, 404);
}

#[tokio::test]
async fn each_spelling_of_the_url_is_sent_to_metadata_that_names_it() {
    let world = World::start().await;
    for path in ["", "/", "/mcp", "/mcp/", "/sse", "/messages"] {
        let refused = Response::of(http().post(format!("{}{path}", world.url)).json(&json!({}))).await;
        let url =
            refused.header("www-authenticate").strip_prefix("Bearer resource_metadata=").unwrap().trim_matches('"');
        let resource = document(url).await;
        assert_eq!(resource["resource"], format!("{}{}", world.url, path.trim_end_matches('/')));
        assert_eq!(resource["authorization_servers"], json!([world.url]));
    }
}

#[tokio::test]
async fn every_spelling_of_the_url_is_one_audience() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    let ours = ["", "/", "/mcp/", "/sse", "/mcp?from=chat"].map(|path| format!("{}{path}", world.url));
    let others = [world.url.to_uppercase(), world.url.replace("127.0.0.1", "localhost"), String::new()];
    for resource in ours.iter().chain(&others) {
        let tokens = flow.connect_with("owner", &[("resource", resource)], &[]).await;
        assert!(works(&world, &tokens.access).await, "{resource}");
    }
}

#[tokio::test]
async fn a_token_is_not_issued_for_another_audience() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    let (code, tokens) = (flow.code().await, flow.connect().await);
    let near = ["/mcp/other", "/mcp#part", "0/mcp"].map(|end| format!("{}{end}", world.url));
    for resource in near.iter().chain(&[world.mappy.url.clone(), world.url.replace("http:", "https:"), "mcp".into()]) {
        assert!(flow.authorize(&[("resource", resource)]).await.header("location").contains("error=invalid_target"));
        assert_refused(&flow.exchange(&code, &[("resource", resource)]).await, "invalid_target");
        assert_refused(&flow.refresh(&tokens.refresh, &[("resource", resource)]).await, "invalid_target");
    }
}

#[tokio::test]
async fn a_browser_client_may_read_the_endpoints_but_not_the_pages() {
    let world = World::start().await;
    let origin = "https://claude.ai";
    let send = async |method, path| {
        Response::of(http().request(method, format!("{}{path}", world.url)).header("origin", origin)).await
    };
    for path in ["/oauth/token", "/oauth/register", "/oauth/revoke", "/.well-known/oauth-authorization-server"] {
        let (preflight, refused) = (send(Method::OPTIONS, path).await, send(Method::POST, path).await);
        assert_eq!((preflight.status.as_u16(), preflight.header("access-control-allow-origin")), (204, origin));
        assert_eq!(refused.header("access-control-allow-origin"), origin);
    }
    for path in ["/connections", "/oauth/consent", "/approve/x"] {
        assert_eq!(send(Method::GET, path).await.header("access-control-allow-origin"), "");
    }
}
