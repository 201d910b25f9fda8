use std::time::Duration;

use futures_util::future::join_all;
use mappy_mcp::contract::ToolId;
use serde_json::json;

use crate::harness::{Response, World};
use crate::oauth::browser::{Browser, assert_says, find_all, text};
use crate::oauth::flow::{Flow, assert_refused, revocations, works};

fn listed(page: &Response) -> Vec<String> {
    find_all(page, r#"name="revoke" value="(\w{26})""#)
}

#[tokio::test]
async fn a_person_sees_and_revokes_only_their_own() {
    let world = World::start().await;
    let flow = Flow::register(&world).await;
    let (reader, writer) = (flow.connect().await, flow.connect_with("owner", &[], &[("writes", "all")]).await);
    // Admin 1, as the owner is user 1.
    let agencys = flow.connect_with("agency", &[], &[]).await;
    let (mut owner, mut agency) = (Browser::new(&world, "owner"), Browser::new(&world, "agency"));
    let (page, agencys_page) = (owner.open("/connections").await, agency.open("/connections").await);
    assert_eq!((listed(&page).len(), listed(&agencys_page).len()), (2, 1));
    assert_says(&page, 200, "Can make changes");
    assert_says(&page, 200, "Read only");

    let newest = [("revoke", &*listed(&page)[0])];
    agency.act(&agencys_page, &newest).await;
    assert_eq!(owner.post("/connections", &newest).await.status, 403);
    assert!(works(&world, &writer.access).await);
    assert_says(&owner.act(&page, &newest).await, 200, "Connection revoked “Test client” can no longer");
    assert_says(&owner.act(&page, &newest).await, 200, "already ended");
    assert!(!works(&world, &writer.access).await && works(&world, &reader.access).await);

    let uncollected = flow.code().await;
    assert_says(&owner.open("/connections").await, 200, "Waiting for the client");
    assert_says(&owner.act(&page, &[("revoke", "all")]).await, 200, "2 connections revoked");
    assert_refused(&flow.exchange(&uncollected, &[]).await, "invalid_grant");
    assert!(!works(&world, &reader.access).await && works(&world, &agencys.access).await);
    assert_says(&owner.open("/connections").await, 200, "No AI client is connected");
    assert_eq!(revocations(&world).await, ["person"; 3]);
}

#[tokio::test]
async fn every_live_connection_is_listed_however_it_began_and_however_old() {
    let world = World::start().await;
    let (flow, mut browser) = (Flow::register(&world).await, Browser::new(&world, "owner"));
    let mut tokens = join_all((0..8).map(|_| flow.connect())).await.remove(0);
    assert_eq!(listed(&browser.open("/connections").await).len(), 8);
    for _ in 0..3 {
        world.clock.advance(Duration::from_secs(20 * 24 * 3_600));
        tokens = flow.refreshed(&tokens).await;
    }
    assert_eq!(listed(&browser.open("/connections").await).len(), 1);
}

#[tokio::test]
async fn a_card_shows_its_own_last_use_and_writes() {
    let world = World::start().await;
    let (client, idle) = (world.client("owner").await, world.client("owner").await);
    let mut owner = Browser::new(&world, "owner");
    let mut card = async |grant| text(&owner.open(&format!("/connections/{grant}")).await);
    let today = || world.app().today().strftime("%a %-d %b %Y").to_string();
    idle.rpc("ping", json!({})).await;
    let post = |dry_run| json!({"location_ids": [1], "post": {"summary": "お知らせ"}, "dry_run": dry_run});
    client.ok("post.create", post(true)).await;
    let first_day = today();
    let said = card(client.caller.grant).await;
    assert!(said.contains(&format!("Last used {first_day}")) && said.contains("Changes sent None recorded"), "{said}");

    client.ok("post.create", post(false)).await;
    world.clock.advance(Duration::from_secs(2 * 24 * 3_600));
    client.ok("account.get", json!({})).await;
    let (said, title) = (card(client.caller.grant).await, ToolId::PostCreate.tool().title.en);
    assert!(said.contains(&format!("Last used {}", today())), "{said}");
    assert!(said.contains(&format!("Changes sent {title} {first_day}")), "{said}");
    assert!(card(idle.caller.grant).await.contains("Last used None recorded Changes sent None recorded"));
}
