//! The jobs of docs/recipes.md: each within its number of calls under the default limits, with the answer that the
//! raw rows give.

use std::collections::BTreeMap;
use std::time::Duration;

use jiff::ToSpan;
use jiff::civil::date;
use mappy_mcp::contract::location_compare::OutputLocationsItemTrend as Trend;
use mappy_mcp::contract::review_list::OutputReviewsItem as Review;
use mappy_mcp::contract::{activity_list, batch_status, location_compare, review_list, review_summary};
use serde_json::{Value, json};

use super::chat::{Chat, MAX_RESULT_BYTES};
use super::raw::{self, by_store, mean, sum, text};
use super::{
    REFUSED, accepted_by_google, assert_rounds, chain_stores, days_ago, finished, int, ints, list, month, until_idle,
    with,
};
use crate::harness::World;

/// Calls as a client written for 0.1.0 makes them. Polling does not count.
impl Chat<'_> {
    /// Returns the arguments that fetch the write's result.
    async fn get_approval(&self, tool: &str, arguments: Value) -> Value {
        self.approve(&self.data(tool, with(&arguments, json!({"dry_run": true}))).await).await
    }

    async fn outcome(&self, batch: &Value) -> batch_status::Output {
        let status = finished(self.world, &self.client, batch).await;
        assert!(status.to_string().len() <= MAX_RESULT_BYTES);
        serde_json::from_value(status).unwrap()
    }

    /// Writes to every store, a page of them at a time, and returns the stores that failed.
    async fn write_everywhere(&self, tool: &str, arguments: Value) -> Vec<i64> {
        let (mut failed, mut page) = (Vec::new(), json!({"limit": 100}));
        while page.get("cursor") != Some(&Value::Null) {
            let found = self.call("location_list", page.clone()).await;
            page["cursor"] = found["meta"]["next_cursor"].clone();
            let stores = json!({"location_ids": ints(list(&found["data"]["locations"]), "id")});
            let batch = self.data(tool, self.get_approval(tool, with(&arguments, stores)).await).await;
            failed.extend(self.outcome(&batch).await.failures.iter().map(|failure| failure.location_id));
        }
        failed
    }
}

async fn start() -> World {
    World::builder().default_limits().start().await
}

#[tokio::test]
async fn the_ten_stores_whose_calls_fell_most_year_on_year() {
    let world = start().await;
    let (since, until) = (days_ago(&world, 59), days_ago(&world, 0));
    let arguments =
        json!({"metric": "actions_phone", "since": since, "until": until, "against": "previous_year", "top": 10});
    let answer = Chat::new(&world, "owner", 1).await.ask::<location_compare::Input>(arguments).await;

    let change = |id: i64| {
        let covered = since.until(raw::insights_through(&world, &[id])).unwrap();
        let [now, then] = [since, since - 1.year()].map(|first| raw::insights(&world, &[id], (first, first + covered)));
        (!then.is_empty()).then(|| (sum(&now, "actions_phone") - sum(&then, "actions_phone"), id))
    };
    let mut changes: Vec<_> = chain_stores().into_iter().filter_map(change).collect();
    changes.sort();
    let shown = answer.locations.iter().map(|row| (row.change.unwrap() as i64, row.location_id));
    assert_eq!(shown.collect::<Vec<_>>(), changes[..10]);
    assert!(changes[9].0 < 0);
    assert_eq!(answer.fell_count as usize, changes.iter().filter(|(change, _)| *change < 0).count());
}

#[tokio::test]
async fn the_stores_whose_rank_fell_last_month() {
    let world = start().await;
    let (since, until) = month(&world, 1);
    let answer = Chat::new(&world, "owner", 1)
        .await
        .ask::<location_compare::Input>(json!({"metric": "rank", "since": since, "until": until}))
        .await;

    let means = |days| {
        let keywords = raw::grouped(&raw::ranks(&world, &chain_stores(), days), |row| {
            (int(&row["location_id"]), text(&row["keyword"]).to_owned())
        });
        keywords.into_iter().map(|(keyword, rows)| (keyword, mean(&rows, "rank"))).collect::<BTreeMap<_, _>>()
    };
    let (now, then) = (means((since, until)), means(month(&world, 2)));
    let rows = &answer.locations;
    assert_eq!(rows.len(), 120);
    for row in rows {
        let ranked_before = then.iter().filter(|((store, _), rank)| row.location_id == *store && rank.is_some());
        let pairs = ranked_before
            .map(|(keyword, previous)| json!({"value": now[keyword], "previous": previous, "keyword": keyword.1}));
        let (kept, dropped): (Vec<_>, Vec<_>) = pairs.partition(|pair| !pair["value"].is_null());
        assert_rounds(row.value, mean(&kept, "value"), 1);
        assert_rounds(row.previous, mean(&kept, "previous"), 1);
        assert_eq!(row.dropped_out, Some(dropped.len() as i64));
        let names: Vec<_> = dropped.iter().map(|pair| text(&pair["keyword"]).to_owned()).collect();
        assert_eq!(row.dropped_keywords, Some(names).filter(|names| !names.is_empty()));
        assert_eq!(row.trend == Trend::Fell, !dropped.is_empty() || row.value > row.previous, "{row:?}");
    }
    assert_eq!(answer.fell_count as usize, rows.iter().filter(|row| row.trend == Trend::Fell).count());
    assert!(rows.is_sorted_by_key(|row| (-row.dropped_out.unwrap(), -row.change.unwrap())));
    assert!(rows[0].dropped_out == Some(1) && rows[0].change < Some(0.0), "a drop-out outweighs a better mean");
}

#[tokio::test]
async fn unanswered_low_reviews_per_store_over_all_time() {
    let world = start().await;
    let answer = Chat::new(&world, "owner", 1)
        .await
        .ask::<review_summary::Input>(json!({"group_by": "location", "max_rating": 2}))
        .await;

    let mut low = raw::reviews(&world, &chain_stores());
    low.retain(|review| int(&review["rating"]) <= 2);
    let stores = by_store(&low);
    let mut expected: Vec<_> =
        chain_stores().into_iter().map(|id| (id, stores.get(&id).map_or(0, |rows| sum(rows, "unanswered")))).collect();
    expected.sort_by_key(|(id, unanswered)| (-unanswered, *id));
    let shown = answer.rows.iter().map(|row| (row.location_id.unwrap(), row.unanswered));
    assert_eq!(shown.collect::<Vec<_>>(), expected);
    assert_eq!(answer.unanswered, sum(&low, "unanswered"));
}

#[tokio::test]
async fn answering_a_hundred_never_overwrites_a_reply_written_meanwhile() {
    let world = World::builder().default_limits().without_worker().start().await;
    let chat = Chat::new(&world, "owner", 5).await;
    let filter = json!({"has_reply": false, "max_rating": 2, "allow_long_range": true, "limit": 100});
    let reviews = chat.ask::<review_list::Input>(filter).await.reviews;
    assert_eq!(reviews.len(), 100);
    let reply = |review: &Review| {
        let opening = format!("{}をご利用いただきありがとうございました（{}）。", review.location_title, review.id);
        opening
            + "ご不快な思いをおかけし、誠に申し訳ございません。いただいたご指摘はスタッフ全員で共有し、改善に努めてまいります。"
    };
    let replies: Value = reviews.iter().map(|review| json!({"review_id": review.id, "reply": reply(review)})).collect();
    let preview = chat.data("review_reply_many", json!({"replies": replies, "dry_run": true})).await;

    // A colleague answers one between the preview and the approval, and another while the batch waits.
    let (refused, accepted): (Vec<_>, Vec<_>) =
        reviews.iter().partition(|review| REFUSED.contains(&review.location_id));
    let colleague = world.client("owner").await;
    let by_hand = async |review: &Review| {
        colleague.ok("review_reply", json!({"review_id": review.id, "reply": "店長より"})).await
    };
    by_hand(accepted[0]).await;
    let batch = chat.data("review_reply_many", chat.approve(&preview).await).await;
    by_hand(accepted[1]).await;
    world.mappy.start_worker();
    let outcome = chat.outcome(&batch).await;

    let stored = |review: &Review| {
        raw::rows(&world, &format!("SELECT reply FROM reviews WHERE id = {}", review.id))[0]["reply"].take()
    };
    assert!(accepted[..2].iter().all(|review| stored(review) == "店長より"));
    assert!(accepted[2..].iter().all(|review| stored(review) == reply(review)));
    assert!(refused.iter().all(|review| stored(review) == json!(review.reply_comment)));
    let kept =
        outcome.failures.iter().filter(|failure| ["PREVIEW_STALE", "REPLY_EXISTS"].contains(&&*failure.error_code));
    assert_eq!(kept.map(|failure| failure.review_id.unwrap()).collect::<Vec<_>>(), [accepted[0].id, accepted[1].id]);
    assert_eq!(outcome.success_count as usize, accepted.len() - 2);
    chat.assert_approvals(1);
}

#[tokio::test]
async fn an_agencys_morning_check_of_forty_accounts() {
    let world = start().await;
    let chat = Chat::new(&world, "agency", 2).await;
    let since = days_ago(&world, 14);
    for max_rating in [5, 2] {
        let arguments = json!({"group_by": "account", "since": since, "max_rating": max_rating});
        let rows = chat.ask::<review_summary::Input>(arguments).await.rows;
        let mut accounts: Vec<_> = rows.iter().map(|row| row.user_id.unwrap()).collect();
        accounts.sort();
        assert_eq!(accounts, Vec::from_iter(101..=140));
        for row in &rows {
            let stores =
                raw::ids(&world, &format!("SELECT id FROM locations WHERE tenant_id = {}", row.user_id.unwrap()));
            let mut reviews = raw::reviews(&world, &stores);
            reviews.retain(|review| raw::day(&review["day"]) >= since && int(&review["rating"]) <= max_rating);
            assert_eq!((row.count as usize, row.unanswered), (reviews.len(), sum(&reviews, "unanswered")));
            assert_rounds(row.average, mean(&reviews, "rating"), 2);
        }
        assert!(rows[0].unanswered > 0, "the account that needs us most comes first");
    }
}

#[tokio::test]
async fn closing_every_store_over_the_new_year_keeps_their_other_holidays() {
    let world = start().await;
    let hours = || {
        let rows = raw::rows(&world, "SELECT * FROM special_hours");
        rows.iter()
            .map(|row| ((int(&row["location_id"]), raw::day(&row["day"])), row["open"].clone()))
            .collect::<BTreeMap<_, _>>()
    };
    let (from, before) = (date(days_ago(&world, 0).year(), 12, 29), hours());
    let closure = json!({"from": from, "to": from + 5.days(), "closed": true});
    let failed = Chat::new(&world, "owner", 6).await.write_everywhere("location_hours_set", closure).await;
    assert_eq!(failed, REFUSED);

    let mut expected = before.clone();
    for store in accepted_by_google() {
        expected.extend(from.series(1.day()).take(6).map(|day| ((store, day), Value::Null)));
    }
    assert_eq!(hours(), expected);
    assert!(
        before.contains_key(&(60, from + 6.days())) && before[&(60, from + 2.days())] == "10:00",
        "there were days to keep and to replace"
    );
}

#[tokio::test]
async fn a_coupon_is_scheduled_everywhere_and_taken_down_in_a_new_chat() {
    let world = start().await;
    let posts = || raw::rows(&world, "SELECT * FROM posts ORDER BY id");
    let (day, summary) = (days_ago(&world, -7), "カラーが20%オフになります。");
    let coupon = json!({"post": {
        "topic_type": "OFFER", "summary": summary, "offer": {"coupon_code": "COLOR20"},
        "event": {"title": "カラーのクーポン", "start_time": day, "end_time": day + 14.days()},
        "scheduled_time": format!("{day}T09:00"),
    }});
    let seeded = posts().len();
    assert_eq!(Chat::new(&world, "owner", 6).await.write_everywhere("post_create", coupon).await, REFUSED);
    let scheduled = format!(
        "SELECT location_id FROM posts WHERE state = 'SCHEDULED' AND scheduled_at = unixepoch('{day}T09:00:00+09:00')"
    );
    assert_eq!(raw::ids(&world, &format!("{scheduled} AND summary = '{summary}' ORDER BY 1")), accepted_by_google());

    // A post in the same words that was made in Mappy itself is not the batch's.
    raw::edit(
        &world,
        "INSERT INTO posts (location_id, content, state, created_at) SELECT 1, content, 'LIVE', created_at FROM posts ORDER BY id DESC LIMIT 1",
    );
    let mut others = posts();
    others.drain(seeded..seeded + accepted_by_google().len());

    let chat = Chat::new(&world, "owner", 5).await;
    let activity = chat.ask::<activity_list::Input>(json!({"tool": "post_create"})).await;
    for written in activity.activities.iter().filter(|written| written.summary == summary) {
        let token = chat.get_approval("post_delete_many", json!({"batch_id": written.batch_id})).await;
        assert_eq!(
            chat.outcome(&chat.data("post_delete_many", token).await).await.status,
            batch_status::OutputStatus::Done
        );
    }
    assert_eq!(posts(), others);
}

#[tokio::test]
async fn a_new_chat_finds_what_was_changed_yesterday() {
    let world = start().await;
    let a_day_passes = || world.clock.advance(Duration::from_secs(86_400));
    // From noon, so that the test's own seconds cross no midnight.
    let since_noon = (world.clock.now().as_second() + 21 * 3600) % 86_400;
    world.clock.advance(Duration::from_secs(86_400 - since_noon as u64));

    let (owner, manager) = (world.client("owner").await, world.client("manager").await);
    owner.ok("review_reply", json!({"review_id": 1, "reply": "一昨日の返信"})).await;
    a_day_passes();
    manager.ok("review_reply", json!({"review_id": 3, "reply": "昨日の返信"})).await;
    let post = json!({"location_ids": [2, REFUSED[0]], "post": {"summary": "昨日のお知らせ"}});
    owner.ok("post_create", with(&post, json!({"dry_run": true}))).await;
    let batch = owner.data("post_create", post).await;
    world
        .client("rival")
        .await
        .ok("post_create", json!({"location_ids": [201], "post": {"summary": "他社のお知らせ"}}))
        .await;
    until_idle(&world).await;
    a_day_passes();
    owner.ok("review_reply", json!({"review_id": 4, "reply": "今日の返信"})).await;

    let yesterday = days_ago(&world, 1);
    let answer = Chat::new(&world, "owner", 1)
        .await
        .ask::<activity_list::Input>(json!({"since": yesterday, "until": yesterday}))
        .await;
    let rows = answer.activities.iter();
    let shown: Value =
        rows.map(|it| json!([it.actor, it.tool, it.summary, it.location_ids, it.outcome, it.batch_id])).collect();
    let name = |login| crate::harness::login(login).name;
    assert_eq!(
        shown,
        json!([
            [name("owner"), "post.create", "昨日のお知らせ", [2, REFUSED[0]], "partial", batch["batch_id"]],
            [name("manager"), "review.reply", "昨日の返信", [1], "done", null],
        ])
    );
}
