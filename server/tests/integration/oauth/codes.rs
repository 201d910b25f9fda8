use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;

use super::flow::{CHALLENGE, Flow, Tokens, VERIFIER, assert_refused, revocations, works};
use crate::harness::{Response, World, http};

#[tokio::test]
async fn a_code_needs_its_own_verifier_client_and_redirect() {
    let world = World::start().await;
    let (flow, other) = (Flow::register(&world).await, Flow::register(&world).await);
    let code = flow.code().await;
    let cases = [
        (("code_verifier", &*VERIFIER.to_lowercase()), "invalid_grant"),
        (("code_verifier", CHALLENGE), "invalid_grant"),
        (("code_verifier", "short"), "invalid_grant"),
        (("code_verifier", ""), "invalid_request"),
        (("client_id", &other.client_id), "invalid_grant"),
        (("client_id", "unknown"), "invalid_client"),
        (("client_id", ""), "invalid_request"),
        (("redirect_uri", "http://127.0.0.1:2/callback"), "invalid_grant"),
        (("code", "unknown"), "invalid_grant"),
        (("grant_type", "password"), "unsupported_grant_type"),
        (("grant_type", ""), "invalid_request"),
    ];
    for (change, error) in cases {
        assert_refused(&flow.exchange(&code, &[change]).await, error);
    }
    assert_refused(&flow.exchange(&code, &[("code", &code), ("code", &code)]).await, "invalid_request");

    let issued = flow.exchange(&code, &[]).await;
    assert_eq!(issued.header("cache-control"), "no-store");
    assert_eq!([&issued.json["token_type"], &issued.json["expires_in"]], [&json!("Bearer"), &json!(3_600)]);
    assert!(works(&world, &Tokens::of(&issued).access).await);
}

#[tokio::test]
async fn a_replayed_code_revokes_what_it_gave() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    let code = flow.code().await;
    let tokens = Tokens::of(&flow.exchange(&code, &[]).await);
    assert_refused(&flow.exchange(&code, &[("code_verifier", CHALLENGE)]).await, "invalid_grant");
    assert!(works(&world, &tokens.access).await, "the code alone ends nothing");

    assert_refused(&flow.exchange(&code, &[]).await, "invalid_grant");
    assert!(!works(&world, &tokens.access).await);
    assert_refused(&flow.refresh(&tokens.refresh, &[]).await, "invalid_grant");
    assert_eq!(revocations(&world).await, ["code_replayed"]);
}

#[tokio::test]
async fn a_code_works_once_and_not_for_long() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    let (raced, late) = (flow.code().await, flow.code().await);
    let answers = join_all((0..10).map(|_| flow.exchange(&raced, &[]))).await;
    assert_eq!(answers.iter().filter(|answer| answer.status == 200).count(), 1);
    world.clock.advance(Duration::from_secs(120));
    assert_refused(&flow.exchange(&late, &[]).await, "invalid_grant");
}

#[tokio::test]
async fn the_request_is_a_form_and_may_name_its_client_by_basic() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    let fields = json!({"grant_type": "authorization_code", "code": flow.code().await, "code_verifier": VERIFIER});
    let request = || http().post(format!("{}/oauth/token", world.url)).basic_auth(&flow.client_id, Some(""));
    let refused = Response::of(request().json(&fields)).await;
    assert_refused(&refused, "invalid_request");
    assert!(refused.text.contains("x-www-form-urlencoded"));
    assert_eq!(Response::of(request().form(&fields)).await.status, 200);
}
