use std::time::Duration;

use futures_util::future::join_all;
use mappy_mcp::contract::ScopeSet;
use mappy_mcp::oauth::grants;
use mappy_mcp::store::Transaction;
use serde_json::json;

use super::flow::{Flow, Tokens, assert_refused, call_at, revocations, works};
use crate::harness::{Fault, World, principal};

const SECOND: Duration = Duration::from_secs(1);
const DAY: Duration = Duration::from_secs(24 * 3_600);

#[tokio::test]
async fn twenty_refreshes_at_once_leave_the_user_connected() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    let first = flow.connect().await;
    let answers = join_all((0..20).map(|_| flow.refreshed(&first))).await;
    for tokens in &answers {
        assert!(tokens.refresh == answers[0].refresh && tokens.refresh != first.refresh);
        assert!(works(&world, &tokens.access).await);
    }
    world.clock.advance(DAY);
    assert!(works(&world, &flow.refreshed(&answers[19]).await.access).await);
}

#[tokio::test]
async fn an_old_token_yields_its_successor_until_two_minutes_after_that_is_used() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    let first = flow.connect().await;
    let second = flow.refreshed(&first).await;
    world.clock.advance(DAY);
    assert_eq!(flow.refreshed(&first).await.refresh, second.refresh, "the client never got the first answer");

    let third = flow.refreshed(&second).await;
    world.clock.advance(SECOND * 76);
    assert_eq!(flow.refreshed(&second).await.refresh, third.refresh);
    let fourth = flow.refreshed(&third).await;
    assert_eq!(flow.refreshed(&first).await.refresh, second.refresh);

    world.clock.advance(SECOND * 44);
    assert_eq!(flow.refreshed(&second).await.refresh, third.refresh);
    assert_refused(&flow.refresh(&first.refresh, &[]).await, "invalid_grant");
    assert!(!works(&world, &fourth.access).await);
    assert_refused(&flow.refresh(&fourth.refresh, &[]).await, "invalid_grant");
    assert_eq!(revocations(&world).await, ["refresh_token_reused"]);
}

#[tokio::test]
async fn a_connection_lasts_thirty_days_from_its_last_refresh_and_knows_its_oldest_token() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    let (idle, oldest) = (flow.connect().await, flow.connect().await);
    let mut tokens = oldest.clone();
    for _ in 0..5 {
        world.clock.advance(DAY * 29);
        tokens = flow.refreshed(&tokens).await;
    }
    assert_refused(&flow.refresh(&idle.refresh, &[]).await, "invalid_grant");
    assert!(works(&world, &tokens.access).await);
    assert_refused(&flow.refresh(&oldest.refresh, &[]).await, "invalid_grant");
    assert!(!works(&world, &tokens.access).await);
}

#[tokio::test]
async fn a_damaged_or_misplaced_token_is_refused_and_ends_nothing() {
    let world = World::start().await;
    let (flow, other) = (Flow::register(&world).await, Flow::register(&world).await);
    let tokens = flow.refreshed(&flow.connect().await).await;
    let good = &tokens.refresh;
    let renumbered = ["0", "2", "01", "18446744073709551615"].map(|number| good.replace(".1.", &format!(".{number}.")));
    for damaged in renumbered.iter().chain(&[good[..good.len() - 1].into(), format!("{good}."), tokens.access.clone()])
    {
        assert_refused(&flow.refresh(damaged, &[]).await, "invalid_grant");
    }
    assert_refused(&other.refresh(good, &[]).await, "invalid_grant");
    assert!(!works(&world, good).await, "it is no access token");
    assert_eq!(flow.refresh(good, &[("client_id", "")]).await.status, 200);
}

#[tokio::test]
async fn a_refresh_gets_what_the_person_granted_whatever_was_first_asked_for() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    // The person allows less than was asked for, and then more.
    let cases = [
        ("mappy:sms:read mappy:posts:write offline_access", &[][..], "mappy:sms:read"),
        ("mappy:sms:read", &[("scope", "mappy:posts:write")], "mappy:sms:read mappy:posts:write"),
    ];
    for (asked, ticked, granted) in cases {
        let (asked, granted) = ([("scope", asked)], ScopeSet::from_names(granted));
        let first = flow.connect_with("owner", &asked, ticked).await;
        let tokens = Tokens::of(&flow.refresh(&first.refresh, &asked).await);
        assert_eq!(tokens.scope, granted.to_string());
        let account = call_at(&world.url, &tokens.access).await.json;
        assert_eq!(account["result"]["structuredContent"]["data"]["granted_scopes"], json!(granted.names()));
        assert_refused(&flow.refresh(&tokens.refresh, &[("scope", "mappy:all")]).await, "invalid_scope");
    }
}

#[tokio::test]
async fn a_refresh_gets_the_grants_present_scopes() {
    let world = World::start().await;
    let (flow, store) = (Flow::register(&world).await, &world.app().store);
    let mut tokens = flow.connect().await;
    for scopes in [ScopeSet::from_names("mappy:sms:read"), ScopeSet::all()] {
        let mut grant = grants::of(&**store, principal("owner")).await.unwrap().remove(0);
        grant.scopes = scopes;
        store.commit(Transaction::new().put(grant.id.key(), &grant, DAY)).await.unwrap();
        tokens = Tokens::of(&flow.refresh(&tokens.refresh, &[("scope", &tokens.scope)]).await);
        assert_eq!(tokens.scope, scopes.to_string());
    }
}

#[tokio::test]
async fn only_mappys_word_that_the_account_is_gone_revokes() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    let tokens = flow.connect().await;
    for (status, body) in [(500, ""), (404, "Not Found"), (410, "<h1>Gone</h1>"), (401, ""), (200, "<html>")] {
        world.mappy.always("/principals", Fault::answer(status, body));
        let refused = flow.refresh(&tokens.refresh, &[]).await;
        assert!(refused.status == 503 && !refused.header("retry-after").is_empty(), "{status}: {refused:?}");
        world.mappy.recover();
    }
    let tokens = flow.refreshed(&tokens).await;
    world.mappy.always("/principals", Fault::answer(410, json!({"error_code": "ACCOUNT_GONE"})));
    assert_refused(&flow.refresh(&tokens.refresh, &[]).await, "invalid_grant");
    assert!(!works(&world, &tokens.access).await);
    assert_eq!(revocations(&world).await, ["account_gone"]);
}

#[tokio::test]
async fn a_client_that_refreshes_in_a_loop_is_slowed_but_stays_connected() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    let tokens = flow.connect().await;
    let answers = join_all((0..130).map(|_| flow.refresh(&tokens.refresh, &[]))).await;
    let count = |status| answers.iter().filter(|answer| answer.status == status).count();
    assert_eq!((count(200), count(429)), (120, 10));
    world.clock.advance(SECOND * 60);
    assert!(works(&world, &flow.refreshed(&tokens).await.access).await);
}
