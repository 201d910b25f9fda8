//! Aggregates, against sums that the tests work out from raw rows.

use jiff::ToSpan;
use jiff::civil::Date;
use mappy_mcp::contract::location_compare::{OutputLocationsItemTrend as Trend, OutputPeriod};
use mappy_mcp::contract::{group_compare, insight_summary, location_compare, ranking_list, review_summary};
use serde_json::{Value, json};

use super::raw::{self, Days, day, mean, sum, text};
use super::{assert_rounds, days_ago, int, list, month, with};
use crate::harness::World;

const METRICS: [&str; 5] = ["views", "actions_website", "actions_phone", "actions_directions", "search_count"];

/// The first day of the unit that holds a day.
type StartOf = fn(Date) -> Date;

pub fn period((since, until): Days) -> Value {
    json!({"since": since, "until": until})
}

fn shown((since, until): Days) -> OutputPeriod {
    OutputPeriod { since, until }
}

fn monday(day: Date) -> Date {
    std::iter::successors(Some(day), |day| day.yesterday().ok())
        .find(|day| day.strftime("%u").to_string() == "1")
        .unwrap()
}

#[tokio::test]
async fn insights_add_up_for_each_target_and_unit() {
    let world = World::start().await;
    let (days, before) = ((month(&world, 3).0, month(&world, 2).1), (month(&world, 5).0, month(&world, 4).1));
    let units: [(&str, StartOf); 3] = [("daily", |day| day), ("weekly", monday), ("monthly", Date::first_of_month)];
    let targets = [
        ("owner", json!({"location_id": 2}), vec![2]),
        ("owner", json!({"group_id": 7}), raw::group(&world, 7)),
        ("store", json!({}), vec![1, 3, 4]),
        ("store", json!({"group_id": 7}), vec![1]),
    ];
    for (login, target, stores) in targets {
        let client = world.client(login).await;
        let (now, earlier) = (raw::insights(&world, &stores, days), raw::insights(&world, &stores, before));
        for (unit, start_of) in units {
            let data =
                client.data("insight_summary", with(&with(&target, period(days)), json!({"aggregate": unit}))).await;
            let summary = &data["summary"];
            assert_eq!((&summary["period"], &summary["previous_period"]), (&period(days), &period(before)));
            for metric in METRICS {
                let (total, base) = (sum(&now, metric), sum(&earlier, metric));
                assert_eq!(summary["metrics"][metric], total);
                assert_eq!(summary["previous_period_diff"][metric]["value"], total - base);
                assert_rounds(
                    &summary["previous_period_diff"][metric]["percent"],
                    Some((total - base) as f64 * 100.0 / base as f64),
                    1,
                );

                let series = list(&data["series"]).iter().map(|point| (day(&point["date"]), int(&point[metric])));
                let expected = raw::grouped(&now, |row| start_of(day(&row["day"])));
                let expected = expected.iter().map(|(date, rows)| (*date, sum(rows, metric)));
                assert_eq!(series.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{login} {target} {unit}");
            }
        }
    }
}

#[tokio::test]
async fn a_new_store_has_no_comparison_and_only_the_metrics_asked_for() {
    let world = World::start().await;
    let days = (days_ago(&world, 100), days_ago(&world, 71));
    let arguments = with(&period(days), json!({"location_id": 120, "metrics": ["views"], "aggregate": "total"}));
    let data = world.client("owner").await.ask::<insight_summary::Input>(arguments.clone()).await;
    let views = sum(&raw::insights(&world, &[120], days), "views");
    assert_eq!(json!(data.summary.metrics), json!({"views": views}));
    assert_eq!(data.summary.previous_period_diff, None);
    assert_eq!(data.series, []);

    raw::edit(&world, &format!("UPDATE insights SET views = 0 WHERE location_id = 1 AND day < '{}'", days.0));
    let data =
        world.client("owner").await.ask::<insight_summary::Input>(with(&arguments, json!({"location_id": 1}))).await;
    let views = sum(&raw::insights(&world, &[1], days), "views");
    assert_eq!(json!(data.summary.previous_period_diff), json!({"views": {"value": views, "percent": null}}));
}

#[tokio::test]
async fn lagging_data_never_reads_as_a_fall() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    // With the same figures every day, any change could only come from days that are missing.
    raw::edit(
        &world,
        "UPDATE insights SET views = 100, actions_website = 1, actions_phone = 10, actions_directions = 1",
    );
    let through = raw::insights_through(&world, &Vec::from_iter(1..=120));
    assert!(through > raw::insights_through(&world, &[55]), "some stores lag more than others");
    let (since, today) = (days_ago(&world, 20), days_ago(&world, 0));
    let (asked, covered) = (period((since, today)), shown((since, through)));

    let data = owner.ask::<insight_summary::Input>(asked.clone()).await;
    assert_eq!((data.data_through, &data.summary.period), (Some(through), &covered));
    assert_eq!(data.summary.previous_period, Some(shown((since - 21.days(), through - 21.days()))));
    let calls = data.summary.previous_period_diff.unwrap().actions_phone.unwrap();
    assert_eq!((calls.value, calls.percent), (0, Some(0.0)));

    for against in ["previous_period", "previous_year"] {
        let data =
            owner.ask::<location_compare::Input>(with(&asked, json!({"metric": "views", "against": against}))).await;
        assert_eq!((data.period.as_ref(), data.fell_count), (Some(&covered), 0));
        assert!(data.locations.iter().all(|row| row.trend == Trend::Same || row.location_id == 120));
    }

    let data =
        owner.ask::<group_compare::Input>(with(&asked, json!({"group_ids": [1, 3], "metrics": ["views"]}))).await;
    assert_eq!(data.groups[0].views_per_location.unwrap(), data.groups[1].views_per_location.unwrap());

    let nothing_yet = period((days_ago(&world, 1), today));
    let summary = owner.ask::<insight_summary::Input>(nothing_yet.clone()).await.summary;
    assert_eq!((summary.previous_period, summary.previous_period_diff), (None, None));
    let data = owner.ask::<location_compare::Input>(with(&nothing_yet, json!({"metric": "views"}))).await;
    assert_eq!((data.period, data.fell_count, data.row_count), (None, 0, 120));
    assert!(data.locations.iter().all(|row| row.trend == Trend::Unknown));
}

#[tokio::test]
async fn a_cut_march_is_compared_over_no_more_days_than_february_has() {
    let world = World::start().await;
    let year = days_ago(&world, 0).year() - 1;
    raw::edit(&world, &format!("DELETE FROM insights WHERE location_id = 1 AND day > '{year}-03-30'"));
    let march = json!({"location_id": 1, "since": format!("{year}-03-01"), "until": format!("{year}-03-31")});
    let summary = world.client("owner").await.ask::<insight_summary::Input>(march).await.summary;
    let february_end = Date::new(year, 2, 1).unwrap().last_of_month();
    assert_eq!(summary.previous_period.unwrap().until, february_end);
    let views = |until| sum(&raw::insights(&world, &[1], (february_end.tomorrow().unwrap(), until)), "views");
    let march = |day| Date::new(year, 3, day).unwrap();
    assert_eq!(summary.compared.unwrap().current.views, Some(views(march(february_end.day()))));
    assert_eq!((summary.period.until, summary.metrics.views), (march(30), Some(views(march(30)))));
}

#[tokio::test]
async fn ranks_are_averaged_without_the_unranked() {
    let world = World::start().await;
    let store = world.client("store").await;
    let days = (days_ago(&world, 70), days_ago(&world, 1));
    let measured = raw::ranks(&world, &[1, 3, 4], days);
    let ranked: Vec<i64> = measured.iter().filter_map(|row| row["rank"].as_i64()).collect();
    assert!(ranked.len() < measured.len());

    let units: [(&str, StartOf); 2] = [("daily", |day| day), ("weekly", monday)];
    for (unit, start_of) in units {
        let arguments = with(&period(days), json!({"aggregate": unit, "limit": 100}));
        let summary = store.ask::<ranking_list::Input>(arguments.clone()).await.summary;
        assert_rounds(summary.avg_rank, mean(&measured, "rank"), 1);
        assert_eq!(
            (summary.best_rank.as_ref(), summary.worst_rank.as_ref()),
            (ranked.iter().min(), ranked.iter().max())
        );
        assert_eq!(summary.total_records as usize, measured.len());
        assert_eq!(summary.unranked_records as usize, measured.len() - ranked.len());

        let key = |date, row: &Value| (date, int(&row["location_id"]), text(&row["keyword"]).to_owned());
        let expected = raw::grouped(&measured, |row| key(start_of(day(&row["day"])), row));
        let rows = store.all_rows("ranking_list", arguments, "rankings").await;
        assert_eq!(rows.len(), expected.len());
        for (row, (expected_key, measurements)) in rows.iter().zip(expected) {
            assert_eq!(key(day(&row["date"]), row), expected_key);
            assert_rounds(&row["rank"], mean(&measurements, "rank"), 1);
        }
    }
}

#[tokio::test]
async fn ranks_are_refused_for_too_many_stores_and_without_the_feature() {
    let world = World::start().await;
    let days = period(month(&world, 1));
    let error = world.client("owner").await.fails("ranking_list", days.clone(), "TOO_MANY_LOCATIONS").await;
    assert_eq!(error["details"]["location_count"], 120);

    let (rival, groups) = (world.client("rival").await, with(&days, json!({"group_ids": [11, 12]})));
    rival.fails("ranking_list", days.clone(), "FEATURE_DISABLED").await;
    rival.fails("keyword_list", json!({"kind": "tracked"}), "FEATURE_DISABLED").await;
    rival.fails("location_compare", with(&days, json!({"metric": "rank"})), "FEATURE_DISABLED").await;
    rival.fails("group_compare", groups.clone(), "FEATURE_DISABLED").await;

    rival.ok("keyword_list", json!({"kind": "search"})).await;
    rival.ok("location_compare", with(&days, json!({"metric": "views"}))).await;
    let data = rival.data("group_compare", with(&groups, json!({"metrics": ["views"]}))).await;
    assert!(data["groups"][0].get("avg_rank").is_none());
}

#[tokio::test]
async fn groups_are_compared_over_the_stores_in_reach() {
    let world = World::start().await;
    let days = month(&world, 2);
    let arguments = with(&period(days), json!({"group_ids": [7, 3]}));
    let groups = world.client("manager").await.ask::<group_compare::Input>(arguments).await.groups;
    assert_eq!(groups.iter().map(|group| group.id).collect::<Vec<_>>(), [7, 3]);
    for (group, stores) in groups.iter().zip([vec![1, 6, 53], raw::group(&world, 3)]) {
        let insights = raw::insights(&world, &stores, days);
        let actions: i64 = METRICS[1..4].iter().map(|metric| sum(&insights, metric)).sum();
        assert_eq!(group.location_count as usize, stores.len());
        assert_rounds(group.avg_rank, mean(&raw::ranks(&world, &stores, days), "rank"), 1);
        let views = sum(&insights, "views");
        assert_eq!((group.views, group.actions), (Some(views), Some(actions)));
        assert_rounds(group.views_per_location, Some(views as f64 / stores.len() as f64), 1);
        assert_rounds(group.actions_per_location, Some(actions as f64 / stores.len() as f64), 1);
    }
}

#[tokio::test]
async fn best_first_reverses_the_order_but_keeps_the_unknown_last() {
    let world = World::start().await;
    let arguments = json!({"metric": "views", "group_id": 6, "against": "previous_year", "order": "best_first"});
    let data =
        world.client("owner").await.ask::<location_compare::Input>(with(&period(month(&world, 2)), arguments)).await;
    let (new_store, rows) = data.locations.split_last().unwrap();
    assert_eq!((new_store.location_id, new_store.trend), (120, Trend::Unknown));
    assert_eq!(rows.len(), 15);
    assert!(rows.is_sorted_by_key(|row| -row.change.unwrap()));
}

#[tokio::test]
async fn reviews_are_summed_by_month_and_each_counted_once_by_account() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let (since, until) = (days_ago(&world, 200), days_ago(&world, 15));
    let mut reviews = raw::reviews(&world, &raw::group(&world, 2));
    reviews.retain(|row| int(&row["rating"]) >= 3 && (since..=until).contains(&day(&row["day"])));
    let months = raw::grouped(&reviews, |row| text(&row["day"])[..7].to_owned());

    let arguments = json!({"group_by": "month", "group_id": 2, "min_rating": 3, "top": 4});
    let data = owner.ask::<review_summary::Input>(with(&period((since, until)), arguments)).await;
    assert_eq!((data.rows.len(), data.row_count as usize, data.count as usize), (4, months.len(), reviews.len()));
    for (row, (month, reviews)) in data.rows.iter().zip(months.iter().rev()) {
        assert_eq!(row.month.as_ref(), Some(month));
        assert_eq!((row.count as usize, row.unanswered), (reviews.len(), sum(reviews, "unanswered")));
        assert_rounds(row.average, mean(reviews, "rating"), 2);
    }

    let data = owner.ask::<review_summary::Input>(json!({"group_by": "account"})).await;
    assert_eq!(data.count, world.mappy.count("SELECT count(*) FROM reviews WHERE location_id <= 120"));
    let shibuya = data.rows.iter().find(|row| row.user_id == Some(3)).unwrap();
    assert_eq!(shibuya.count as usize, raw::reviews(&world, &[1, 3, 4]).len());
}
