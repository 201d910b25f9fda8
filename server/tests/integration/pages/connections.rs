use std::time::Duration;

use futures_util::future::join_all;

use crate::harness::{Response, World};
use crate::oauth::browser::{Browser, assert_says, find_all};
use crate::oauth::flow::{Flow, revocations, works};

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
    agency.submit(&agencys_page, &newest).await;
    assert_eq!(owner.post("/connections", &newest).await.status, 403);
    assert!(works(&world, &writer.access).await);
    assert_eq!(owner.submit(&page, &newest).await.status, 303);
    assert!(!works(&world, &writer.access).await && works(&world, &reader.access).await);

    owner.submit(&page, &[("revoke", "all")]).await;
    assert!(!works(&world, &reader.access).await && works(&world, &agencys.access).await);
    assert_says(&owner.open("/connections").await, 200, "No AI client is connected");
    assert_eq!(revocations(&world).await, ["person", "person"]);
    assert_says(&owner.submit(&page, &[("session", "end")]).await, 200, "Signed out");
    assert_eq!(owner.get("/connections").await.status, 303);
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
