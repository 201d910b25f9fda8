use std::time::Duration;

use base64::Engine;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use mappy_mcp::crypto::BASE64;
use serde_json::{Value, json};

use super::browser::{Browser, assert_says, form};
use super::flow::{Flow, Tokens, VERIFIER, assert_refused, revocations, works};
use crate::harness::{SECRET, World};

#[tokio::test]
async fn an_access_token_needs_our_algorithm_key_and_audience() {
    let world = World::start().await;
    let token = Flow::register(&world).await.connect().await.access;
    let payload = token.split('.').nth(1).unwrap();
    let claims: Value = serde_json::from_slice(&BASE64.decode(payload).unwrap()).unwrap();
    let our_key = world.app().keys.sign("access-token", &[]);
    let signed = |algorithm, key: &[u8], claims: &Value| {
        let header = Header { typ: Some("at+jwt".into()), ..Header::new(algorithm) };
        jsonwebtoken::encode(&header, claims, &EncodingKey::from_secret(key).unwrap()).unwrap()
    };
    assert!(works(&world, &signed(Algorithm::HS256, our_key.as_ref(), &claims)).await);

    let mut elsewhere = claims.clone();
    elsewhere["aud"] = json!("https://other.example/mcp");
    let unsigned = |alg| format!("{}.{payload}.", BASE64.encode(json!({"typ": "at+jwt", "alg": alg}).to_string()));
    let forged = [
        unsigned("none"),
        unsigned("None"),
        unsigned("HS256"),
        signed(Algorithm::HS256, our_key.as_ref(), &elsewhere),
        signed(Algorithm::HS256, world.app().site.backend.secret.expose().as_bytes(), &claims),
    ];
    for token in forged {
        assert!(!works(&world, &token).await, "{token}");
    }
}

#[tokio::test]
async fn revoking_either_token_ends_the_connection_at_every_replica() {
    let world = World::start().await;
    let (flow, other) = (Flow::register(&world).await, Flow::register(&world).await);
    let (first, second, kept) = (flow.connect().await, flow.connect().await, flow.connect().await);
    for (tokens, revoked) in [(&first, &first.access), (&second, &second.refresh)] {
        assert_refused(&other.revoke(revoked).await, "invalid_grant");
        assert!(works(&world, &tokens.access).await);
        assert_eq!(flow.revoke(revoked).await.status, 200);
        assert!(!works(&world, &tokens.access).await);
        assert_refused(&flow.refresh(&tokens.refresh, &[]).await, "invalid_grant");
        assert_eq!(flow.revoke(revoked).await.status, 200);
    }
    assert_eq!(flow.revoke("unknown").await.status, 200);
    assert_refused(&flow.revoke("").await, "invalid_request");
    assert!(works(&world, &kept.access).await);
    assert_eq!(revocations(&world).await, ["client", "client"]);
}

#[tokio::test]
async fn rotating_the_secret_signs_nobody_out() {
    const NEW_SECRET: &str = "9d4b7e1a6c3f8052b9e7d4a1c6f30852-rotated";
    let mut world = World::start().await;
    let flow = Flow::register(&world).await;
    let (old, client_id) = (flow.connect().await, flow.client_id);

    *world.flags.iter_mut().find(|flag| *flag == SECRET).unwrap() = NEW_SECRET.into();
    world.flags.extend(["--previous-secret".into(), SECRET.into()]);
    world.restart().await;
    assert!(works(&world, &old.access).await);

    world.flags.truncate(world.flags.len() - 2);
    world.restart().await;
    assert!(!works(&world, &old.access).await);
    assert!(works(&world, &Flow::of(&world, &client_id).refreshed(&old).await.access).await);
}

#[tokio::test]
async fn every_step_is_audited_and_no_secret_is_kept() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    let code = flow.code().await;
    for _ in 0..30 {
        flow.exchange("wrong", &[]).await;
    }
    let first = Tokens::of(&flow.exchange(&code, &[]).await);
    let second = flow.refreshed(&first).await;
    let stored = world.app().store.scan("").await.unwrap();
    flow.revoke(&second.refresh).await;

    let (failed, passed): (Vec<_>, Vec<_>) =
        world.audit_trail().await.into_iter().partition(|event| event["result"] != "OK");
    let kinds: Vec<_> = passed.iter().map(|event| &event["kind"]).collect();
    assert_eq!(
        kinds,
        ["authorization", "authorization", "authorization", "token_issued", "token_issued", "token_revoked"]
    );
    for event in &passed[2..] {
        assert!(
            event["principal"] == "user:1"
                && event["client_id"] == flow.client_id
                && event["grant_id"] == passed[2]["grant_id"]
        );
    }
    assert!(failed.len() < 10 && failed.iter().all(|event| event["result"] == "INVALID_GRANT"), "{failed:?}");
    assert_eq!(failed.iter().map(|event| event["count"].as_u64().unwrap()).sum::<u64>(), 30);

    let kept = format!("{stored:?} {failed:?} {passed:?}");
    let tokens =
        [&first, &second].map(|tokens| tokens.refresh.split('.').chain(tokens.access.split('.')).collect::<Vec<_>>());
    for secret in tokens.concat().into_iter().filter(|part| part.len() > 40).chain([code.as_str(), VERIFIER]) {
        assert!(!kept.contains(secret), "{secret}");
    }
}

#[tokio::test]
async fn one_account_cannot_connect_without_bound() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    for _ in 0..99 {
        world.client("owner").await;
    }
    let last = flow.connect().await;
    assert_says(&flow.allow("owner", &[], &[]).await, 409, "Revoke one");
    flow.revoke(&last.refresh).await;

    let mut browser = Browser::new(&world, "owner");
    let page = browser.open(&flow.authorize_url(&[])).await;
    let (action, fields) = form(&page);
    let allow = [("form_token", &*fields[0].1), ("writes", "all"), ("decision", "allow")];
    for _ in 1..200 {
        assert_eq!(browser.post(&action, &allow).await.status, 303);
    }
    assert_says(&browser.post(&action, &allow).await, 429, "too many connections");
    assert_eq!(flow.allow("rival", &[], &[]).await.status, 303);
    world.clock.advance(Duration::from_secs(24 * 3_600));
    assert_eq!(flow.allow("owner", &[], &[]).await.status, 303);
}
