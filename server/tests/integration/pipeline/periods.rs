use jiff::ToSpan;
use jiff::civil::{Date, date};
use serde_json::json;

use super::{fault_paths, query, sent};
use crate::harness::{World, samples};

#[tokio::test]
async fn reviews_default_to_thirty_local_days_and_say_so() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let today = world.app().today();
    let period = client.ok("review.list", json!({})).await["meta"]["period"].take();
    assert_eq!(
        period,
        json!({"since": format!("{}T00:00:00+09:00", today - 29.days()), "until": format!("{today}T23:59:59+09:00")})
    );
    let period = client.ok("review.list", json!({"until": "2026-03-01"})).await["meta"]["period"].take();
    assert_eq!(period["since"], "2026-01-31T00:00:00+09:00");
}

#[tokio::test]
async fn every_default_period_says_in_words_what_it_hides() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let today = world.app().today();
    for (tool, days) in [("review.list", 30), ("sms.list", 30), ("activity.list", 30), ("keyword.list", 90)] {
        for arguments in [json!({}), json!({"until": today})] {
            let notice = client.ok(tool, arguments).await["meta"]["notice"].to_string();
            assert!(notice.contains(&format!("Only the default {days} days")) && notice.contains("既定の"), "{notice}");
            assert_eq!(notice.contains("allow_long_range"), tool == "review.list");
        }
        assert_eq!(client.ok(tool, json!({"since": today})).await["meta"].get("notice"), None);
    }
}

#[tokio::test]
async fn a_long_range_without_a_start_is_all_time() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let all = client.ok("review.list", json!({"allow_long_range": true})).await;
    assert_eq!(all["data"]["total"], world.mappy.count("SELECT count(*) FROM reviews WHERE location_id <= 120"));
    assert_eq!((all["meta"]["period"].get("since"), all["meta"].get("notice")), (None, None));

    let until = world.app().today() - 100.days();
    let older = client.data("review.list", json!({"allow_long_range": true, "until": until})).await;
    let expected = format!("SELECT count(*) FROM reviews WHERE location_id <= 120 AND day <= '{until}'");
    assert_eq!(older["total"], world.mappy.count(&expected));
    assert_eq!(client.data("review.list", json!({"allow_long_range": true, "until": "1960-01-01"})).await["total"], 0);
}

#[tokio::test]
async fn a_reversed_or_overlong_period_is_refused_and_never_cut() {
    let world = World::start().await;
    let client = world.client("store").await;
    assert_eq!(
        fault_paths(
            &client
                .fails("review.list", json!({"since": "2026-05-02", "until": "2026-05-01"}), "INVALID_ARGUMENTS")
                .await
        ),
        ["until"]
    );
    assert_eq!(
        fault_paths(&client.fails("review.list", json!({"since": "2999-01-01"}), "INVALID_ARGUMENTS").await),
        ["since"]
    );
    let error =
        client.fails("review.list", json!({"since": "2026-01-01", "until": "2026-04-01"}), "PERIOD_TOO_LONG").await;
    assert_eq!(error["details"], json!({"days": 91, "max_days": 90, "lifted_by": "allow_long_range"}));
    client.fails("ranking.list", json!({"since": "2025-01-01", "until": "2026-01-01"}), "PERIOD_TOO_LONG").await;
    client.fails("insight.summary", json!({"since": "2024-01-01", "until": "2026-01-01"}), "PERIOD_TOO_LONG").await;
    client.fails("insight.summary", json!({"since": "0001-01-01", "until": "9999-12-31"}), "PERIOD_TOO_LONG").await;
    client.fails("insight.summary", json!({"since": "0000-01-01", "until": "0000-01-02"}), "INVALID_ARGUMENTS").await;
    assert!(world.mappy.requests().is_empty());

    client.ok("review.list", json!({"since": "2026-01-01", "until": "2026-03-31"})).await;
    client.ok("review.list", json!({"since": "2026-01-01T12:00:00Z", "until": "2026-04-01T12:00:00Z"})).await;
    client.ok("review.list", json!({"since": "2020-01-01", "allow_long_range": true})).await;
    client.ok("ranking.list", json!({"since": "2025-01-01", "until": "2025-12-31"})).await;
    client.ok("insight.summary", json!({"since": "2024-01-01", "until": "2025-12-31"})).await;
}

#[tokio::test]
async fn whole_months_are_compared_with_whole_months() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let cases = [
        ("previous_period", "2026-03-01", "2026-03-31", "2026-02-01", "2026-02-28"),
        ("previous_period", "2026-01-01", "2026-03-31", "2025-10-01", "2025-12-31"),
        ("previous_period", "2026-03-02", "2026-03-31", "2026-01-31", "2026-03-01"),
        ("previous_year", "2025-02-01", "2025-02-28", "2024-02-01", "2024-02-29"),
        ("previous_year", "2024-02-20", "2024-03-01", "2023-02-20", "2023-03-02"),
    ];
    for (against, since, until, previous_since, previous_until) in cases {
        let asked = query(
            &sent(
                &world,
                &client,
                "location.compare",
                json!({"metric": "views", "since": since, "until": until, "against": against}),
            )
            .await,
        );
        assert_eq!(
            (&asked["previous_since"], &asked["previous_until"]),
            (&json!(previous_since), &json!(previous_until)),
            "{since}"
        );
    }
}

#[tokio::test]
async fn any_previous_period_ends_the_day_before_and_has_the_same_length() {
    let world = World::start().await;
    let client = world.client("owner").await;
    for (start, days) in samples((0..3_000_i32, 1..800_i32), 120) {
        let since = date(2020, 1, 1) + start.days();
        let until = since + (days - 1).days();
        let arguments = json!({"since": since, "until": until});
        if days > 731 {
            assert_eq!(client.fails("insight.summary", arguments, "PERIOD_TOO_LONG").await["details"]["days"], days);
            continue;
        }
        let asked = query(&sent(&world, &client, "insight.summary", arguments).await);
        let [first, last] =
            ["previous_since", "previous_until"].map(|name| asked[name].as_str().unwrap().parse::<Date>().unwrap());
        assert_eq!(last.tomorrow().unwrap(), since);
        let is_whole_months = since.day() == 1 && until == until.last_of_month();
        assert!(
            if is_whole_months { first.day() == 1 } else { (last - first).get_days() + 1 == days },
            "{since} to {until}"
        );
    }
}
