use mappy_mcp::contract::Scope;

use crate::harness::World;
use crate::oauth::browser::{Browser, assert_says, form, query, text};
use crate::oauth::flow::{Flow, REDIRECT, STATE};

#[tokio::test]
async fn it_names_the_client_its_redirect_host_the_account_and_each_scope() {
    let world = World::start().await;
    let claude = Flow::of(&world, "https://claude.ai/oauth/mcp-oauth-client-metadata");
    let page = claude.authorize(&[("redirect_uri", "https://claude.com/api/mcp/auth_callback")]).await;
    assert_says(&page, 200, "Client Claude claude.ai Returns to claude.com Account ヘアサロン こもれび 本部");
    assert!(
        Scope::ALL.iter().all(|scope| page.text.contains(scope.text().ja) && text(&page).contains(scope.text().en))
    );
    assert!(!text(&page).contains("app on your device"));

    let page = Flow::named(&world, "Claude").await.authorize(&[]).await;
    assert_says(&page, 200, "Claude Name not verified Returns to 127.0.0.1");
    assert_says(&page, 200, "app on your device");
}

#[tokio::test]
async fn a_clients_name_and_state_stay_text() {
    let world = World::start().await;
    let markup = r#""><script>alert(1)</script>"#;
    let flow = Flow::named(&world, markup).await;
    flow.connect().await;
    for page in [flow.authorize(&[("state", markup)]).await, Browser::new(&world, "owner").open("/connections").await] {
        assert_says(&page, 200, markup);
        assert!(!page.text.contains("<script"));
    }
}

#[tokio::test]
async fn both_answers_are_a_303_with_state_and_issuer() {
    let world = World::start().await;
    let (flow, mut browser) = (Flow::register(&world).await, Browser::new(&world, "owner"));
    let page = browser.open(&flow.authorize_url(&[])).await;
    for (decision, has_code, error) in
        [("allow", true, None), ("cancel", false, Some("access_denied")), ("", false, Some("access_denied"))]
    {
        let response = browser.submit(&page, &[("decision", decision)]).await;
        let answer = query(response.header("location"));
        assert!(response.status == 303 && response.header("location").starts_with(REDIRECT));
        assert_eq!([&answer["state"], &answer["iss"]], [STATE, &world.url]);
        assert_eq!((answer.contains_key("code"), answer.get("error").map(String::as_str)), (has_code, error));
    }
    let trail = world.audit_trail().await;
    assert!(trail.iter().any(|event| event["result"] == "ACCESS_DENIED" && event["principal"] == "user:1"));
}

#[tokio::test]
async fn the_form_counts_only_from_the_browser_and_the_page_that_showed_it() {
    let world = World::start().await;
    let (flow, other) = (Flow::register(&world).await, Flow::register(&world).await);
    let (mut browser, mut second) = (Browser::new(&world, "owner"), Browser::new(&world, "owner"));
    let page = browser.open(&flow.authorize_url(&[])).await;
    second.open(&flow.authorize_url(&[])).await;
    let (action, fields) = form(&page);
    let allow = [("decision", "allow"), ("writes", "all"), ("form_token", &fields[0].1)];
    let refused = [
        browser.post(&action, &allow[..2]).await,
        browser.post(&action.replace(&flow.client_id, &other.client_id), &allow).await,
        second.post(&action, &allow).await,
        Browser::new(&world, "owner").post(&action, &allow).await,
    ];
    refused.iter().for_each(|page| assert_says(page, 403, "Nothing was changed"));
    assert_says(&browser.post(&action, &[allow[0], allow[2]]).await, 400, "Choose at least one");
    assert_eq!(browser.post(&action, &allow).await.status, 303);
}
