//! Retry, undo, and editing what is still in the queue.

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::acting::{column, path_of, post, start};
use super::site::{OWNER, operation, outcome, send_with};

fn batch(id: &Value) -> Value {
    json!({"batch_id": id})
}

fn typo(id: &Value) -> Value {
    json!({"batch_id": id, "replace": {"find": "誤", "with": "正"}})
}

#[tokio::test]
async fn a_retry_takes_each_failed_item_once_against_todays_data() {
    let (site, laravel) = start().await;
    for location in [2, 3, 4] {
        site.refuse(location).await;
    }
    let id = laravel.run(&site, "post.create", post(&[1, 2, 3, 4], "{{location.title}}の誤")).await;
    site.sql(
        "delete from refused_by_google where resource like '%2';
         update mappy_gbp_locations set title = '本店' where id = 2;
         update mappy_user_available_gbp_locations set user_id = 5 where location_id = 4",
    )
    .await;
    for tool in ["batch.retry", "activity.undo"] {
        assert_eq!(outcome(&laravel.try_write("user:5", tool, batch(&id)).await), (404, "NOT_FOUND"));
        let body = Some(operation(batch(&id)));
        let refused = send_with(&laravel.url, OWNER, "mappy:reviews:write", &path_of(tool, &batch(&id)), body).await;
        assert_eq!(refused.json["details"], json!({"missing_scopes": ["mappy:posts:write"]}));
    }

    let workers = join_all([(); 3].map(|()| site.laravel("example"))).await;
    let answers = join_all(workers.iter().map(|php| php.try_write(OWNER, "batch.retry", batch(&id)))).await;
    let mut codes: Vec<_> = answers.iter().map(|answer| outcome(answer).1).collect();
    codes.sort_unstable();
    assert_eq!(codes, ["NOTHING_TO_DO", "NOTHING_TO_DO", "OK"]);
    site.work("example").await;

    // The first batch's id covers its retries.
    site.sql("delete from refused_by_google").await;
    laravel.run(&site, "batch.retry", batch(&id)).await;
    laravel.run(&site, "post.update", typo(&id)).await;
    assert_eq!(site.posts().await, ["1 渋谷店の正", "2 本店の正", "3 池袋店の正"]);
    let listed = laravel.send(OWNER, &format!("/posts?limit=9&batch_id={}", id.as_str().unwrap()), None).await.json;
    assert_eq!(column(&listed["data"]["posts"], "/location_id"), json!([3, 2, 1]));
}

#[tokio::test]
async fn an_item_in_doubt_is_looked_up_and_not_sent_twice() {
    let (site, laravel) = start().await;
    let id = laravel.queue("post.create", post(&[1, 2], "{{location.title}}")).await;
    // Google gets the first post only, neither is saved, and then Google cannot be asked.
    site.break_each("insert on mappy_gbp_posts", "true").await;
    site.work("example").await;
    site.sql("drop trigger broken; delete from sent_to_google where id = 2; rename table sent_to_google to away").await;
    let exhaust = async || {
        site.sql("update mcp_batch_items set tries = 6").await;
        site.work("example").await;
    };
    exhaust().await;
    let unknown = json!(["failed", [[1, "OUTCOME_UNKNOWN"], [2, "OUTCOME_UNKNOWN"]]]);
    assert_eq!(laravel.progress(&id).await, unknown);
    assert_eq!(laravel.preview("activity.undo", batch(&id)).await.items("/skipped")[0], "OUTCOME_UNKNOWN");

    let retry = laravel.queue("batch.retry", batch(&id)).await;
    exhaust().await;
    assert_eq!(laravel.progress(&retry).await, unknown);

    // What Google has is the text of the first try.
    site.sql("rename table away to sent_to_google; update mappy_gbp_locations set title = '本店'").await;
    laravel.run(&site, "batch.retry", batch(&id)).await;
    assert_eq!(site.posts().await, ["1 渋谷店", "2 本店"]);
    assert_eq!(site.count("sent_to_google").await, 2);
    laravel.run(&site, "activity.undo", batch(&id)).await;
    assert_eq!(site.posts().await.len(), 0);
}

#[tokio::test]
async fn a_queued_post_is_edited_or_cancelled_wherever_it_has_got_to() {
    let (site, laravel) = start().await;
    for (tool, expected) in
        [("post.update", vec!["1 正", "2 正", "3 正"]), ("post.delete_many", vec![]), ("activity.undo", vec![])]
    {
        site.sql("delete from mappy_gbp_posts; delete from sent_to_google").await;
        let id = laravel.queue("post.create", post(&[1, 2, 3], "誤")).await;
        let write = laravel.preview(tool, if tool == "post.update" { typo(&id) } else { batch(&id) }).await;

        // Before the approval the first is sent, and the second reaches Google but is not saved.
        site.break_each("insert on mappy_gbp_posts", "new.location_id = 2").await;
        site.artisan(&["queue:work", "--max-jobs=2"]).await;
        let amendment = laravel.approve(&write).await;
        site.work("example").await;
        site.sql("drop trigger broken").await;
        for _ in 0..2 {
            site.work("example").await;
        }

        assert_eq!(laravel.progress(&amendment).await, json!(["done", []]), "{tool}");
        assert_eq!(site.posts().await, expected, "{tool}");
        let third =
            site.sql("select json_value(body, '$.summary') from sent_to_google where resource like '%003/%'").await;
        if tool == "post.update" {
            assert_eq!(third, ["正"]);
            assert_eq!(laravel.preview("activity.undo", batch(&id)).await.preview["would_execute"], false);
            laravel.run(&site, "activity.undo", batch(&amendment)).await;
            assert_eq!(site.posts().await, ["1 誤", "2 誤", "3 誤"]);
        } else {
            assert_eq!((third.len(), laravel.progress(&id).await), (0, json!(["partial", [[3, "CANCELLED"]]])));
            assert_eq!(outcome(&laravel.try_preview(OWNER, "batch.retry", batch(&id)).await), (409, "NOTHING_TO_DO"));
        }
    }
}

#[tokio::test]
async fn undo_never_overwrites_a_later_change() {
    let (site, laravel) = start().await;
    let hours = |ids: &[i64], from: &str, to: &str, field: &str, value| json!({"location_ids": ids, "from": from, "to": to, field: value});
    let short = json!({"open": "11:00", "close": "15:00"});
    laravel.run(&site, "location.hours.set", hours(&[1], "2035-01-01", "2035-01-01", "hours", short.clone())).await;
    let closure = hours(&[1, 2, 3, 4, 5], "2035-01-01", "2035-01-02", "closed", json!(true));
    let id = laravel.queue("location.hours.set", closure).await;
    site.artisan(&["queue:work", "--max-jobs=4"]).await;
    for (location, from) in [(2, "2035-01-02"), (3, "2035-01-01")] {
        let days = [from, "2035-01-02"].map(|date| json!({"date": date, "open": "11:00", "close": "15:00"}));
        let changes = json!({"special_hours_set": days[usize::from(location == 2)..]});
        laravel.answer("location.update", json!({"location_id": location, "changes": changes})).await;
    }

    let undo = laravel.preview("activity.undo", batch(&id)).await;
    assert_eq!(undo.items("/skipped"), json!([null, null, "CHANGED_SINCE", null, null]));
    assert_eq!(column(&undo.preview["validation_warnings"], "/location_id"), json!([2]));
    let undone = laravel.approve(&undo).await;
    let later = json!({"location_id": 4, "changes": {"special_hours_remove": ["2035-01-01"]}});
    laravel.answer("location.update", later).await;
    site.work("example").await;

    assert_eq!(laravel.progress(&undone).await, json!(["partial", [[3, "CHANGED_SINCE"], [4, "PREVIEW_STALE"]]]));
    let (first, second) = ("2035-01-01 11:00 15:00", "2035-01-02 11:00 15:00");
    let expected = [vec![first], vec![second], vec![first, second], vec!["2035-01-02 closed"], vec![]];
    assert_eq!(join_all((1..=5).map(|location| site.holidays(location))).await, expected);
    assert_eq!(site.count("sent_to_google where resource like '%005'").await, 0);

    // Undoing the undo closes what it opened, and what it cancelled.
    laravel.run(&site, "activity.undo", batch(&undone)).await;
    for location in [1, 5] {
        assert_eq!(site.holidays(location).await, ["2035-01-01 closed", "2035-01-02 closed"]);
    }
    site.sql("update mcp_operations set created_at = created_at - interval 31 day").await;
    assert_eq!(outcome(&laravel.try_preview(OWNER, "activity.undo", batch(&id)).await), (409, "NOT_UNDOABLE"));
}

#[tokio::test]
async fn every_action_can_be_undone_once() {
    let (site, laravel) = start().await;
    let photo = |name: &str, category: &str| {
        let file = json!({"source_url": format!("https://salon.example.com/{name}"), "category": category, "media_format": "PHOTO"});
        json!({"location_ids": [1], "media": [file]})
    };
    laravel.run(&site, "post.create", post(&[1], "元")).await;
    laravel.run(&site, "media.upload", photo("old", "COVER")).await;
    let everything = async || {
        let sql = "select id, reply_comment from mappy_gbp_reviews where id < 3;
            select location_id, content from mappy_gbp_posts; select url, category from mappy_gbp_media;
            select description, phone_numbers, regular_hours from mappy_gbp_locations where id = 1";
        site.sql(sql).await
    };
    let before = everything().await;
    let listing = json!({"description": "新", "clear": ["phone_numbers", "regular_hours"]});
    for (tool, input) in [
        ("review.reply", json!({"review_id": 1, "reply": "新", "overwrite": false})),
        ("review.reply", json!({"review_id": 2, "reply": "新", "overwrite": true})),
        ("review.reply.delete", json!({"review_id": 2})),
        ("post.update", json!({"post_ids": [1], "changes": {"summary": "新"}})),
        ("post.delete", json!({"post_id": 1})),
        ("media.upload", photo("new", "MENU")),
        ("media.upload", photo("new", "COVER")),
        ("location.update", json!({"location_id": 1, "changes": listing})),
    ] {
        let undo = json!({"operation_id": laravel.run(&site, tool, input).await});
        assert_ne!(everything().await, before, "{tool}");
        laravel.run(&site, "activity.undo", undo.clone()).await;
        assert_eq!(everything().await, before, "{tool}");
        assert_eq!(laravel.preview("activity.undo", undo).await.items("/skipped"), json!(["CHANGED_SINCE"]), "{tool}");
    }
}

#[tokio::test]
async fn an_undo_shows_no_review_to_a_caller_without_its_scope() {
    let (site, laravel) = start().await;
    let reply = json!({"review_id": 1, "reply": "感謝します", "overwrite": false});
    let undo = json!({"input": {"operation_id": laravel.queue("review.reply", reply).await}});
    site.sql("update mappy_gbp_reviews set reply_comment = '店長の返信' where id = 1").await;
    for (scope, subject) in [("mappy:reviews:write", json!([1])), ("mappy:posts:write", json!([null]))] {
        let preview = send_with(&laravel.url, OWNER, scope, "/activity/undo/preview", Some(undo.clone())).await.json;
        assert_eq!(column(&preview["data"]["items"], "/subject/review_id"), subject);
    }
}

#[tokio::test]
async fn a_retry_has_the_corrections_that_its_post_missed() {
    let (site, laravel) = start().await;
    site.sql("insert mappy_admin_preview_users values (1, 1)").await;
    site.refuse(2).await;
    site.refuse(202).await;
    let mut input = json!({"locations": {"all": true, "all_accounts": true, "except": [3, 4, 5, 6]}});
    input["post"] = json!({"summary": "誤", "topic_type": "STANDARD", "scheduled_time": "2035-01-01T00:00:00+09:00"});
    let id = laravel.approve(&laravel.preview_as("admin:1", "post.create", input).await).await;
    let edit = async |subject, find: &str, with: &str| {
        let input = json!({"batch_id": id, "replace": {"find": find, "with": with}});
        let edit = laravel.approve(&laravel.preview_as(subject, "post.update", input).await).await;
        site.work("example").await;
        edit
    };

    // The first reaches every post in the queue. The others miss the two that failed.
    edit("admin:1", "誤", "誤字").await;
    edit("admin:1", "誤", "正").await;
    edit(OWNER, "字", "字です").await;
    let undone = edit(OWNER, "正", "取消").await;
    laravel.run(&site, "activity.undo", batch(&undone)).await;

    site.sql("update mcp_batch_items set edited = replace(edited, '2035', '2020') where error_code is not null").await;
    let retry = laravel.preview_as("admin:1", "batch.retry", batch(&id)).await;
    let posts = ["正字です", "正字"].map(|summary| json!({"summary": summary, "topic_type": "STANDARD"}));
    assert_eq!(retry.items("/changes/0/after"), json!(posts));
}
