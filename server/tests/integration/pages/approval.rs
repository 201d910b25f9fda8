use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::{Client, Fault, Response, World, http};
use crate::oauth::browser::{Browser, assert_says, find_all, text};

/// The approval's URL, and the arguments that then run the write.
async fn ask(client: &Client, tool: &str, mut arguments: Value) -> (String, Value) {
    arguments["dry_run"] = true.into();
    let preview = client.data(tool, arguments).await;
    (preview["approval_url"].as_str().unwrap().to_owned(), json!({"confirm_token": preview["confirm_token"]}))
}

fn post(summary: &str) -> Value {
    json!({"location_ids": [1, 2, 3, 4, 5], "post": {"summary": summary}})
}

#[tokio::test]
async fn a_write_runs_only_after_its_own_person_approves_on_the_page() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let (url, token) = ask(&client, "post.create", post("年末年始のお知らせ")).await;
    let by_token = Response::of(http().get(&url).bearer_auth(client.token())).await;
    assert_eq!(by_token.status, 303, "an access token is no sign-in");

    let mut owner = Browser::new(&world, "owner");
    let page = owner.open(&url).await;
    assert_says(&page, 200, "Account ヘアサロン こもれび 本部 Client Test client");
    assert_says(&page, 200, "年末年始のお知らせ");
    for login in ["manager", "agency", "supervisor"] {
        let mut other = Browser::new(&world, login);
        let refused = other.open(&url).await;
        assert_says(&refused, 404, "Sign in again");
        assert!(!refused.text.contains("年末年始"));
        assert_eq!(other.submit(&page, &[("decision", "approve")]).await.status, 403);
    }
    assert_eq!(owner.post(&url, &[("decision", "approve")]).await.status, 403);
    client.fails("post.create", token.clone(), "APPROVAL_PENDING").await;

    assert_eq!(owner.submit(&page, &[("decision", "approve")]).await.status, 303);
    assert_says(&owner.open(&url).await, 200, "Approved It has not run yet");
    client.ok("post.create", token).await;
    owner.submit(&page, &[("decision", "decline")]).await;
    let used = owner.open(&url).await;
    assert_says(&used, 200, "Sent to Mappy");
    assert!(!used.text.contains("<form"));
}

#[tokio::test]
async fn a_declined_withdrawn_or_expired_approval_writes_nothing() {
    let world = World::start().await;
    let (client, mut owner) = (world.client("owner").await, Browser::new(&world, "owner"));
    for decisions in [["decline", "approve"], ["approve", "decline"]] {
        let (url, token) = ask(&client, "post.create", post(decisions[0])).await;
        let page = owner.open(&url).await;
        for decision in decisions {
            owner.submit(&page, &[("decision", decision)]).await;
        }
        assert_says(&owner.open(&url).await, 200, "Declined Nothing was changed");
        client.fails("post.create", token, "APPROVAL_DECLINED").await;
    }
    let (url, token) = ask(&client, "post.create", post("late")).await;
    world.clock.advance(Duration::from_secs(24 * 3_600 - 600));
    let page = owner.open(&url).await;
    world.clock.advance(Duration::from_secs(600));
    owner.submit(&page, &[("decision", "approve")]).await;
    assert_says(&owner.open(&url).await, 200, "Expired This request can no longer be used");
    client.fails("post.create", token, "INVALID_CONFIRM_TOKEN").await;
}

#[tokio::test]
async fn a_write_in_doubt_is_shown_as_such_and_can_be_withdrawn() {
    let world = World::start().await;
    let (client, mut owner) = (world.client("owner").await, Browser::new(&world, "owner"));
    let (url, token) = ask(&client, "post.create", post("年末年始のお知らせ")).await;
    let page = owner.open(&url).await;
    assert_says(&page, 200, "need your approval from 5 items. Requests within 10 minutes add up.");
    owner.submit(&page, &[("decision", "approve")]).await;
    world.mappy.next_write(Fault::answer(503, ""));
    client.fails("post.create", token.clone(), "OUTCOME_UNKNOWN").await;

    let page = owner.open(&url).await;
    assert_says(&page, 200, "The result is not known yet");
    owner.submit(&page, &[("decision", "decline")]).await;
    client.fails("post.create", token, "APPROVAL_DECLINED").await;
    assert_says(&owner.open(&url).await, 200, "Declined Nothing was changed");
}

#[tokio::test]
async fn it_shows_every_store_warning_and_field_and_links_to_none_of_them() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let summary = r#"<img src="https://salon.example/a.png"> 03-1234-5678"#;
    let arguments = json!({"location_ids": (1..=100).collect::<Vec<_>>(), "post": {
        "topic_type": "EVENT",
        "summary": summary,
        "event": {"title": "OFFER", "start_time": "2035-03-01T01:00:00Z", "end_time": "2035-03-02T18:00:00+09:00"},
        "call_to_action": {"action_type": "BOOK", "url": "https://salon.example/book"},
        "media_urls": ["https://salon.example/1.jpg"],
    }});
    let refused = client.fails("post.create", arguments.clone(), "CONFIRMATION_REQUIRED").await;
    let page = Browser::new(&world, "owner").open(refused["details"]["approval_url"].as_str().unwrap()).await;
    let shown = ["100 stores", summary, "Kind Event", "Title OFFER", "Starts Thu 1 Mar 2035, 10:00 JST", "Action Book"];
    for words in shown.into_iter().chain(["https://salon.example/book", "https://salon.example/1.jpg"]) {
        assert_says(&page, 200, words);
    }
    let mut dry_run = arguments;
    dry_run["dry_run"] = true.into();
    let (preview, said) = (client.data("post.create", dry_run).await, text(&page));
    for (list, field, least) in [("target_locations", "title", 100), ("validation_warnings", "warning", 3)] {
        let items = preview[list].as_array().unwrap();
        assert!(
            items.len() >= least && items.iter().all(|item| said.contains(item[field].as_str().unwrap())),
            "{list}"
        );
    }
    assert_eq!(find_all(&page, r#"<[^>]* (?:src|href)="([^"]*)""#), ["data:,", "/"]);
}

#[tokio::test]
async fn it_shows_before_and_after_in_words() {
    let world = World::start().await;
    let (client, mut owner) = (world.client("owner").await, Browser::new(&world, "owner"));
    let listing = client.data("location.get", json!({"location_id": 1})).await;
    let changes = json!({
        "phone_numbers": ["03-0000-1111"],
        "clear": ["description"],
        "special_hours_set": [{"date": "2035-05-03", "closed": true}, {"date": "2035-05-04", "open": "18:00", "close": "26:00"}],
    });
    let page =
        owner.open(&ask(&client, "location.update", json!({"location_id": 1, "changes": changes})).await.0).await;
    let (phone, description) =
        (listing["phone_numbers"][0].as_str().unwrap(), listing["description"].as_str().unwrap());
    assert_says(&page, 200, &format!("Phone numbers Replaced 1 / 3 Before {phone}"));
    assert_says(&page, 200, "After 03-0000-1111");
    assert_says(&page, 200, &format!("Description Removed 2 / 3 {description}"));
    assert_says(&page, 200, "Thu 3 May 2035 Closed Fri 4 May 2035 Opens 18:00 Closes 02:00");
}

#[tokio::test]
async fn one_new_value_is_shown_once_with_each_value_that_it_replaces() {
    let world = World::start().await;
    let [cover, menu] =
        ["COVER", "MENU"].map(|kind| json!({"source_url": format!("https://salon.example/{kind}"), "category": kind}));
    let arguments = json!({"location_ids": (1..=100).collect::<Vec<_>>(), "media": [cover, menu, menu]});
    let (url, _) = ask(&world.client("owner").await, "media.upload", arguments).await;
    let said = text(&Browser::new(&world, "owner").open(&url).await);
    let times = |words| said.matches(words).count();
    assert_eq!((times("salon.example/COVER"), times("salon.example/MENU")), (1, 2));
    assert_eq!(
        times("Category Cover") as i64,
        1 + world.mappy.count("SELECT count(*) FROM media WHERE category = 'COVER' AND location_id <= 100")
    );
}

#[tokio::test]
async fn an_admin_is_told_whose_account_the_change_is_for() {
    let world = World::start().await;
    let mut arguments = post("代理で投稿");
    arguments["user_id"] = 1.into();
    let (url, _) = ask(&world.client("supervisor").await, "post.create", arguments).await;
    assert_says(
        &Browser::new(&world, "supervisor").open(&url).await,
        200,
        "Account ヘアサロン こもれび 本部 Approver Mappy 運営",
    );
    assert_eq!(Browser::new(&world, "owner").open(&url).await.status, 404);
}
