use std::collections::BTreeMap;

use mappy_mcp::contract::{Scope, ScopeSet};
use mappy_mcp::oauth::scopes::reads;

use super::browser::{Browser, assert_says, find_all, query};
use super::flow::{Flow, REDIRECT, STATE, works};
use crate::harness::World;

#[tokio::test]
async fn built_in_clients_connect_at_their_own_redirects_only() {
    let world = World::start().await;
    let clients: [(&str, &[&str]); 4] = [
        (
            "https://claude.ai/oauth/mcp-oauth-client-metadata",
            &["https://claude.ai/api/mcp/auth_callback", "https://claude.com/api/mcp/auth_callback"],
        ),
        ("https://claude.ai/oauth/claude-code-client-metadata", &["http://localhost:2/callback", REDIRECT]),
        (
            "https://chatgpt.com/oauth/client.json",
            &["https://chatgpt.com/connector_platform_oauth_redirect", "https://chatgpt.com/connector/oauth/Ab_9-z"],
        ),
        ("https://vscode.dev/oauth/client-metadata.json", &["http://127.0.0.1:3", "https://vscode.dev/redirect"]),
    ];
    for (index, (id, redirects)) in clients.iter().enumerate() {
        let flow = Flow::of(&world, id);
        for uri in *redirects {
            assert!(works(&world, &flow.connect_with("owner", &[("redirect_uri", uri)], &[]).await.access).await);
        }
        let anothers = clients[(index + 1) % clients.len()].1[0];
        assert_says(&flow.authorize(&[("redirect_uri", anothers)]).await, 400, "not one of this client's");
    }
}

#[tokio::test]
async fn an_unverified_redirect_is_never_followed() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    let cases = [
        (vec![("client_id", "unknown")], "invalid_client"),
        (vec![("client_id", "")], "client_id is missing"),
        (vec![("redirect_uri", "https://other.example/callback"), ("response_type", "token")], "invalid_redirect_uri"),
        (vec![("redirect_uri", "http://127.0.0.1:1/callback/more")], "invalid_redirect_uri"),
        (vec![("redirect_uri", "http://127.0.0.1:1/callback?more")], "invalid_redirect_uri"),
        (vec![("redirect_uri", REDIRECT), ("redirect_uri", "https://other.example/")], "more than once"),
    ];
    for (changes, cause) in cases {
        let page = flow.authorize(&changes).await;
        assert_says(&page, 400, cause);
        assert_says(&page, 400, "add it again");
        assert_eq!(page.header("location"), "");
    }
    assert_eq!(flow.authorize(&[("redirect_uri", "")]).await.status, 200, "a client's only URI may go unnamed");
}

#[tokio::test]
async fn other_faults_go_back_to_the_client_with_state_and_issuer() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    let cases = [
        (("response_type", "token"), "unsupported_response_type"),
        (("response_type", ""), "invalid_request"),
        (("code_challenge", ""), "invalid_request"),
        (("code_challenge", "short"), "invalid_request"),
        (("code_challenge_method", "plain"), "invalid_request"),
        (("code_challenge_method", ""), "invalid_request"),
        (("scope", "mappy:everything"), "invalid_scope"),
    ];
    for (change, error) in cases {
        let response = flow.authorize(&[change]).await;
        let answer = query(response.header("location"));
        assert!(response.status == 303 && response.header("location").starts_with(REDIRECT));
        assert_eq!([&answer["error"], &answer["state"], &answer["iss"]], [error, STATE, &world.url]);
    }
}

#[tokio::test]
async fn a_long_state_comes_back_whole_or_is_refused_at_once() {
    let world = World::start().await;
    let (flow, state) = (Flow::register(&world).await, "s".repeat(2_450));
    let mut browser = Browser::new(&world, "owner");
    browser.callback_after(&flow.authorize_url(&[("state", &state)])).await;
    assert!(browser.cookies.iter().all(|(name, value)| name.len() + value.len() < 4_096), "browsers drop more");
    assert_eq!(query(flow.allow("owner", &[("state", &state)], &[]).await.header("location"))["state"], state);
    let refused = flow.authorize(&[("state", &state.repeat(2))]).await;
    assert_eq!(query(refused.header("location"))["error_description"], "state is too long.");
}

#[tokio::test]
async fn read_only_is_preselected_however_the_client_asks() {
    let world = World::start().await;
    let (flow, all) = (Flow::register(&world).await, ScopeSet::all());
    for scope in ["", "offline_access", "openid  profile", &all.to_string(), &format!("{all} offline_access")] {
        let page = flow.authorize(&[("scope", scope)]).await;
        assert_eq!(find_all(&page, r#"name="scope" value="([^"]*)""#).len(), Scope::ALL.len());
        assert_eq!(flow.connect_with("owner", &[("scope", scope)], &[]).await.scope, reads(all).to_string());
    }
    assert_eq!(flow.connect_with("owner", &[], &[("writes", "all")]).await.scope, all.to_string());

    let asked = [("scope", "mappy:reviews:read mappy:reviews:write")];
    assert_eq!(flow.connect_with("owner", &asked, &[]).await.scope, "mappy:reviews:read");
    assert_eq!(flow.connect_with("owner", &asked, &[("scope", "mappy:reviews:write")]).await.scope, asked[0].1);
}

#[tokio::test]
async fn only_scopes_of_served_tools_are_offered_or_granted() {
    let phase_one = "mappy:location:read mappy:reviews:read mappy:ranking:read mappy:insight:read";
    for (flags, served) in
        [(["--phase", "1"], phase_one.to_owned()), (["--read-only", "true"], reads(ScopeSet::all()).to_string())]
    {
        let world = World::with(&flags).await;
        let flow = Flow::register(&world).await;
        let page = flow.authorize(&[]).await;
        assert_eq!(find_all(&page, r#"type="checkbox"[^>]* value="([^"]*)""#).join(" "), served);
        let tokens = flow.connect_with("owner", &[], &[("writes", "all"), ("scope", "mappy:posts:write")]).await;
        assert_eq!(tokens.scope, served);
    }
}

#[tokio::test]
async fn a_stranger_who_begins_flows_makes_the_store_hold_nothing() {
    let world = World::start().await;
    let (flow, mut browser) = (Flow::register(&world).await, Browser::new(&world, "owner"));
    let held = async || {
        let events = world.audit_trail().await.len();
        (events, world.app().store.scan("").await.unwrap().into_iter().collect::<BTreeMap<_, _>>())
    };
    let before = held().await;
    for _ in 0..10 {
        browser.callback_after(&flow.authorize_url(&[])).await;
    }
    assert_eq!(browser.cookies.len(), 3);
    assert_eq!(held().await, before);
}
