//! A queue may release, repeat or lose a job, and its item is still sent once.

use serde_json::json;

use super::batches::post;
use super::previews::{start, thanks};
use super::site::{OWNER, Site, post_in};

/// Runs Laravel's scheduler as if so many seconds had passed.
async fn schedule_after(site: &Site, variant: &str, seconds: u32) {
    site.sql(&format!("update mcp_batch_items set due_at = due_at - {seconds}")).await;
    site.artisan_of(variant, &["schedule:run"]).await;
}

#[tokio::test]
async fn releases_by_middleware_do_not_use_up_an_items_tries() {
    const LIMITED: &str = "forgetful one-an-hour";
    let (site, laravel) = start(LIMITED).await;
    let body = thanks(&[1, 3, 4]);
    laravel.send(OWNER, "/review-replies", Some(body.clone())).await;
    for _ in 0..6 {
        site.work(LIMITED).await;
    }
    // A job that is waiting out its release is not lost.
    schedule_after(&site, LIMITED, 1800).await;
    assert_eq!(site.sql("select attempts from jobs").await, ["6", "6"]);

    // The queue gives up on both at last, and they get new jobs.
    site.sql("update jobs set attempts = 250").await;
    site.work(LIMITED).await;
    site.artisan(&["cache:clear"]).await;
    site.work(LIMITED).await;
    assert_eq!(site.count("sent_to_google").await, 2);

    // But not after a day.
    site.sql("update jobs set attempts = 250; update mcp_operations set created_at = created_at - interval 25 hour")
        .await;
    site.work(LIMITED).await;
    assert_eq!(laravel.progress(&body["operation_id"]).await, json!(["partial", [[1, "NOT_SENT"]]]));
}

#[tokio::test]
async fn an_actions_middleware_applies_to_its_jobs() {
    const LIMITED: &str = "limited-posts one-an-hour";
    let (site, laravel) = start(LIMITED).await;
    post(&laravel, &[1, 2]).await;
    site.work(LIMITED).await;
    assert_eq!([site.count("sent_to_google").await, site.count("jobs").await], [1, 1]);
}

#[tokio::test]
async fn a_queue_outside_the_transaction_loses_no_item() {
    const OUTSIDE: &str = "outside-queue";
    let site = Site::start().await;
    let laravel = site.laravel(OUTSIDE).await;

    // No worker can get a job before its item is committed.
    site.break_each("update on mcp_operations", "new.result is not null").await;
    assert_eq!(laravel.send(OWNER, "/posts", Some(post_in(&[1]))).await.status, 500);
    assert_eq!(site.count("jobs").await, 0);
    site.sql("drop trigger broken").await;

    // The first job is lost, as when PHP dies after the commit. The queue is down for the second. The third is late.
    post(&laravel, &[1]).await;
    site.sql("delete from jobs; rename table jobs to away").await;
    post(&laravel, &[2]).await;
    site.sql("rename table away to jobs").await;
    post(&laravel, &[3]).await;
    for (seconds, jobs) in [(0, 2), (300, 5), (0, 5)] {
        schedule_after(&site, OUTSIDE, seconds).await;
        assert_eq!(site.count("jobs").await, jobs);
    }
    site.work(OUTSIDE).await;
    assert_eq!(laravel.activity(OWNER, "outcome").await, json!(["done", "done", "done"]));
    assert_eq!([site.count("sent_to_google").await, site.count("jobs").await], [3, 0]);
}

#[tokio::test]
async fn two_jobs_for_one_item_never_overlap() {
    let site = Site::start().await;
    let laravel = site.laravel("example").await;
    let id = post(&laravel, &[1]).await;
    schedule_after(&site, "example", 300).await;
    assert_eq!(site.count("jobs").await, 2);

    // One worker is at Google while another takes the second job.
    let _google = site.hold("lock table sent_to_google read");
    let holder = site.running("do sleep").await;
    tokio::join!(site.artisan(&["queue:work", "--once"]), async {
        site.running("insert into `sent_to_google`").await;
        site.artisan(&["queue:work", "--once"]).await;
        site.sql(&format!("kill {holder}")).await;
    });
    site.work("example").await;
    assert_eq!((laravel.progress(&id).await, site.count("sent_to_google").await), (json!(["done", []]), 1));
}

#[tokio::test]
async fn on_the_sync_queue_the_scheduler_retries_what_was_released_or_failed() {
    const SYNC: &str = "forgetful one-an-hour sync-queue";
    let (site, laravel) = start(SYNC).await;
    laravel.send(OWNER, "/review-replies", Some(thanks(&[1, 3]))).await;
    site.break_each("insert on mappy_gbp_posts", "true").await;
    post(&laravel, &[1]).await;
    assert_eq!(laravel.activity(OWNER, "outcome").await, json!(["processing", "processing"]));

    site.sql("drop trigger broken").await;
    site.artisan(&["cache:clear"]).await;
    schedule_after(&site, SYNC, 3700).await;
    assert_eq!(laravel.activity(OWNER, "outcome").await, json!(["done", "done"]));
    assert_eq!(site.count("sent_to_google").await, 3);
}
