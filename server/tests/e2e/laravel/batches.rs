//! A batch's item goes to Google at most once, only while it is allowed, and ends with a true reason.

use serde_json::{Value, json};

use super::site::{Laravel, OWN_METHODS, OWNER, Site, outcome, post_in};

/// Queues a post, and gives the batch's id.
pub async fn post(laravel: &Laravel, locations: &[i64]) -> Value {
    let queued = laravel.send(OWNER, "/posts", Some(post_in(locations))).await;
    assert_eq!(queued.status, 200, "{queued:?}");
    queued.json["data"]["batch_id"].clone()
}

async fn work_until_idle(site: &Site, variant: &str) {
    for _ in 0..7 {
        site.work(variant).await;
    }
    assert_eq!(site.count("jobs").await, 0);
}

async fn an_item_that_was_cut_short_is_not_sent_again(variant: &str) {
    let site = Site::start().await;
    let laravel = site.laravel(variant).await;
    let id = post(&laravel, &[1, 2, 3]).await;
    assert_eq!(laravel.progress(&id).await[0], "queued");

    // Store 3 has changed since it was queued. Google takes the other posts, and saving them fails.
    site.sql("update mappy_gbp_locations set name = 'other' where id = 3").await;
    site.break_each("insert on mappy_gbp_posts", "true").await;
    site.work(variant).await;
    assert_eq!((site.count("sent_to_google").await, &laravel.progress(&id).await[0]), (2, &json!("processing")));

    // A minute later Google is slow to list store 1's post, and sending it again fails.
    site.sql(
        "drop trigger broken;
         update mcp_batch_items set attempted_at = attempted_at - interval 1 minute;
         update sent_to_google set sent_at = sent_at - interval 1 minute;
         update sent_to_google set resource = concat('?', resource) where id = 1",
    )
    .await;
    site.break_each("insert on sent_to_google", "true").await;
    site.work(variant).await;

    site.sql("drop trigger broken; update sent_to_google set resource = trim('?' from resource)").await;
    site.work(variant).await;
    assert_eq!(
        [site.count("sent_to_google").await, site.count("mappy_gbp_posts").await, site.count("jobs").await],
        [2, 2, 0]
    );
    assert_eq!(laravel.progress(&id).await, json!(["partial", [[3, "PREVIEW_STALE"]]]));
    let post = site.sql("select id from mappy_gbp_posts where location_id = 2").await[0].parse::<i64>().unwrap();
    let created = laravel.batch(OWNER, &id).await.json["data"]["created"].take();
    assert_eq!(created[1], json!({"location_id": 2, "location_title": "新宿店", "ids": [post]}));
    assert_eq!(outcome(&laravel.batch("user:3", &id).await), (404, "NOT_FOUND"));
}

async fn an_item_is_unknown_only_if_google_may_have_it_and_cannot_say(variant: &str) {
    let site = Site::start().await;
    let laravel = site.laravel(variant).await;
    for (fault, repair, end) in [
        // It never gets as far as Google.
        ("rename table mappy_users to away", "rename table away to mappy_users", json!(["failed", [[1, "NOT_SENT"]]])),
        // Google takes no post, and lists none.
        (
            "alter table sent_to_google add constraint refused check (resource = '')",
            "alter table sent_to_google drop constraint refused",
            json!(["failed", [[1, "NOT_SENT"]]]),
        ),
        (
            "rename table sent_to_google to away",
            "rename table away to sent_to_google",
            json!(["failed", [[1, "OUTCOME_UNKNOWN"]]]),
        ),
        // Google has it, and it cannot be saved.
        ("alter table mappy_gbp_posts add constraint refused check (name = '')", "do 0", json!(["done", []])),
    ] {
        let id = post(&laravel, &[1]).await;
        site.sql(fault).await;
        work_until_idle(&site, variant).await;
        site.sql(repair).await;
        assert_eq!(laravel.progress(&id).await, end, "{fault}");
    }
    assert_eq!(site.count("sent_to_google").await, 1);
}

async fn an_item_does_not_run_once_its_location_is_out_of_reach(variant: &str) {
    let site = Site::start().await;
    let laravel = site.laravel(variant).await;
    post(&laravel, &[1, 2]).await;
    for (subject, user, location) in [("admin:1", 5, 201), ("user:5", 5, 202), ("user:3", 3, 1)] {
        let mut body = post_in(&[location]);
        body["input"]["user_id"] = json!(user);
        assert_eq!(laravel.send(subject, "/posts", Some(body)).await.status, 200);
    }
    site.sql(
        "update mappy_user_available_gbp_locations set user_id = 5 where user_id = 1 and location_id = 2;
         delete from mappy_admin_preview_users;
         delete from mappy_users where id = 3",
    )
    .await;
    site.work(variant).await;
    assert_eq!(
        site.sql("select location_id, ifnull(error_code, 'OK') from mcp_batch_items order by id").await,
        ["1\tOK", "2\tFORBIDDEN_LOCATION", "201\tFORBIDDEN_USER", "202\tOK", "1\tFORBIDDEN_USER"]
    );
    assert_eq!(site.count("sent_to_google").await, 2);
}

#[tokio::test]
async fn items_are_sent_by_actions() {
    an_item_that_was_cut_short_is_not_sent_again("example").await;
    an_item_is_unknown_only_if_google_may_have_it_and_cannot_say("example").await;
    an_item_does_not_run_once_its_location_is_out_of_reach("example").await;
}

#[tokio::test]
async fn items_are_sent_by_the_applications_own_job() {
    an_item_that_was_cut_short_is_not_sent_again(OWN_METHODS).await;
    an_item_is_unknown_only_if_google_may_have_it_and_cannot_say(OWN_METHODS).await;
    an_item_does_not_run_once_its_location_is_out_of_reach(OWN_METHODS).await;
}
