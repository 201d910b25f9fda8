//! location.check against the raw rows.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::raw::{self, text};
use super::{chain_stores, days_ago, int, list};
use crate::harness::World;

/// Each check that a store fails, with its last day or its count if the check has one.
pub fn expected(world: &World, stores: &[i64]) -> Vec<(i64, &'static str, Option<String>)> {
    let of_stores = |sql: &str| raw::by_store(&raw::rows(world, sql));
    let local = |column: &str| format!("date({column}, 'unixepoch', '+9 hours')");
    let listings = of_stores("SELECT id AS location_id, * FROM locations");
    let posts = of_stores(&format!("SELECT *, {} AS day FROM posts", local("coalesce(scheduled_at, created_at)")));
    let media = of_stores(&format!("SELECT *, {} AS day FROM media", local("created_at")));
    let reviews = of_stores(&format!(
        "SELECT *, {} AS replied_on FROM reviews WHERE day > '{}'",
        local("replied_at"),
        days_ago(world, 400)
    ));
    let insights = of_stores("SELECT location_id, max(day) AS day FROM insights GROUP BY 1");
    let edits = of_stores("SELECT * FROM google_edits");
    let is_within = |day: &Value, days| day.is_string() && raw::day(day) > days_ago(world, days);

    let mut found = Vec::new();
    for store in stores {
        let [listing, posts, media, reviews, insights] =
            [&listings, &posts, &media, &reviews, &insights].map(|rows| rows.get(store).map_or(&[][..], Vec::as_slice));
        let last = |rows: &[Value], is_kept: fn(&Value) -> bool| {
            json!(rows.iter().filter(|row| is_kept(row)).map(|row| raw::day(&row["day"])).max())
        };
        let posted = last(posts, |post| post["state"] == "LIVE" || post["state"] == "RECURRING");
        let photo = last(media, |file| file["source"] == "owner" && file["media_format"] == "PHOTO");
        let measured = last(insights, |_| true);
        let is_low = |review: &&Value| int(&review["rating"]) <= 2 && is_within(&review["day"], 30);
        let is_rejected = |review: &&Value| review["reply_state"] == "REJECTED";
        let flag = |fails: bool| fails.then_some(None);
        let older = |day: &Value, days| (!is_within(day, days)).then(|| day.as_str().map(String::from));
        let some = |count: usize| (count > 0).then(|| Some(count.to_string()));
        let outcomes = [
            ("no_phone", flag(listing[0]["phone_numbers"] == "[]")),
            ("no_website", flag(listing[0]["website_uri"].is_null())),
            ("no_description", flag(listing[0]["description"].is_null())),
            ("no_hours", flag(listing[0]["regular_hours"].is_null())),
            ("no_photo", flag(photo.is_null())),
            ("old_posts", older(&posted, 30)),
            ("old_photos", older(&photo, 180).filter(Option::is_some)),
            ("stale_figures", older(&measured, 7)),
            ("google_refusing", flag(listing[0]["google_refuses"] == 1)),
            ("google_edits", edits.get(store).map(|edits| Some(text(&edits[0]["field"]).to_owned()))),
            (
                "rejected_posts",
                some(posts.iter().filter(|it| it["state"] == "REJECTED" && is_within(&it["day"], 30)).count()),
            ),
            (
                "rejected_replies",
                some(reviews.iter().filter(is_rejected).filter(|it| is_within(&it["replied_on"], 30)).count()),
            ),
            (
                "unanswered_low_reviews",
                some(reviews.iter().filter(is_low).filter(|it| it["reply"].is_null() || is_rejected(it)).count()),
            ),
        ];
        found.extend(outcomes.into_iter().filter_map(|(check, fact)| Some((*store, check, fact?))));
    }
    found
}

#[track_caller]
pub fn assert_findings(world: &World, findings: &[Value], stores: &[i64], checks: &[&str]) {
    let mut expected = expected(world, stores);
    expected.retain(|(_, check, _)| checks.is_empty() || checks.contains(check));
    assert!(!expected.is_empty());
    let shown: Vec<_> = findings.iter().map(|row| (int(&row["location_id"]), text(&row["check"]))).collect();
    assert_eq!(shown, Vec::from_iter(expected.iter().map(|(store, check, _)| (*store, *check))));
    for (row, (_, _, fact)) in findings.iter().zip(expected) {
        match fact {
            Some(fact) => assert!(text(&row["fact"]).split(' ').any(|word| word == fact), "{row} lacks {fact}"),
            None => assert_eq!(row["fact"], Value::Null),
        }
    }
}

#[tokio::test]
async fn every_check_finds_what_the_rows_hold() {
    let world = World::start().await;
    // A customer's photo is not the store's own, and a store may never have posted or been measured.
    raw::edit(
        &world,
        "DELETE FROM media WHERE location_id = 5 AND source = 'owner'; DELETE FROM posts WHERE location_id = 5;
         DELETE FROM insights WHERE location_id = 5; UPDATE locations SET regular_hours = NULL WHERE id = 5;
         UPDATE media SET created_at = created_at - 200 * 86400 WHERE location_id = 6;
         UPDATE posts SET created_at = created_at - 40 * 86400 WHERE location_id = 6",
    );
    let owner = world.client("owner").await;
    let findings = owner.all_rows("location_check", json!({"limit": 37}), "findings").await;
    assert_findings(&world, &findings, &chain_stores(), &[]);

    let counts = owner.data("location_check", json!({"limit": 1})).await["counts"].take();
    let by_check = raw::grouped(&findings, |row| text(&row["check"]).to_owned());
    assert_eq!(counts, Value::from_iter(by_check.iter().map(|(check, rows)| (check, rows.len()))));
    assert_eq!(by_check.len(), 13);

    let asked = ["google_refusing", "no_website"];
    let group = owner.data("location_check", json!({"checks": asked, "group_id": 2})).await;
    assert_findings(&world, list(&group["findings"]), &raw::group(&world, 2), &asked);
    assert_eq!(BTreeSet::from_iter(group["counts"].as_object().unwrap().keys().map(String::as_str)), asked.into());
    assert_eq!(group["location_count"], raw::group(&world, 2).len());
}
