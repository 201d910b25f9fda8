//! Stores whose data is late or has gaps: totals keep all there is, comparisons are like for like, and each is named.

use jiff::ToSpan;
use serde_json::{Value, json};

use super::figures::period;
use super::raw::{self, Days, day, mean, sum};
use super::{assert_rounds, days_ago, int, ints, list, with};
use crate::harness::World;

/// Thirty days that every store has data for, and the thirty before.
fn periods(world: &World) -> (Days, Days) {
    // Whole months would be compared with whole months.
    let back = if days_ago(world, 39).day() == 1 { 40 } else { 39 };
    ((days_ago(world, back), days_ago(world, back - 29)), (days_ago(world, back + 30), days_ago(world, back + 1)))
}

fn row_of(data: &Value, id: i64) -> &Value {
    list(&data["locations"]).iter().find(|row| row["location_id"] == id).unwrap()
}

#[tokio::test]
async fn one_stores_missing_insights_cost_no_other_stores_figures() {
    let world = World::start().await;
    let (owner, chain) = (world.client("owner").await, Vec::from_iter(1..=120));
    let (days, before) = periods(&world);
    // Store 2 stops before the period and 3 within it, 4 has a gap, 5 opens in the earlier period, and 6 has nothing.
    let (stopped, stops, gap, opens) =
        (days_ago(&world, 61), days.0 + 9.days(), days.0 + 4.days(), before.0 + 20.days());
    raw::edit(
        &world,
        &format!(
            "DELETE FROM insights WHERE location_id = 2 AND day > '{stopped}' OR location_id = 3 AND day > '{stops}'
               OR location_id = 4 AND day = '{gap}' OR location_id = 5 AND day < '{opens}' OR location_id = 6"
        ),
    );
    let (now, then) = (raw::insights(&world, &chain, days), raw::insights(&world, &chain, before));
    let earlier = raw::grouped(&then, |row| (int(&row["location_id"]), day(&row["day"]) + 30.days()));
    let pair = |row: &Value| {
        let twin = &earlier.get(&(int(&row["location_id"]), day(&row["day"])))?[0];
        Some(json!({"location_id": row["location_id"], "now": row["views"], "then": twin["views"]}))
    };
    let pairs: Vec<Value> = now.iter().filter_map(pair).collect();
    let title = |id| raw::rows(&world, &format!("SELECT title FROM locations WHERE id = {id}"))[0]["title"].take();
    let named = [(6, None), (2, Some(stopped)), (3, Some(stops))]
        .map(|(id, day)| json!({"location_id": id, "location_title": title(id), "data_through": day}));
    let lagging = json!({"count": 3, "locations": named});

    let data = owner.data("insight_summary", with(&period(days), json!({"metrics": ["views"]}))).await;
    let (summary, current, previous) = (&data["summary"], sum(&pairs, "now"), sum(&pairs, "then"));
    assert_eq!((&summary["period"], &data["lagging"]), (&period(days), &lagging));
    assert_eq!([int(&summary["metrics"]["views"]), sum(list(&data["series"]), "views")], [sum(&now, "views"); 2]);
    assert_eq!(summary["previous_period_diff"]["views"]["value"], current - previous);
    assert_eq!(
        summary["compared"],
        json!({"location_count": 118, "current": {"views": current}, "previous": {"views": previous}})
    );

    let data = owner.data("location_compare", with(&period(days), json!({"metric": "views"}))).await;
    assert_eq!((&data["period"], &data["lagging"]), (&period(days), &lagging));
    for (id, pairs) in raw::by_store(&pairs) {
        let row = row_of(&data, id);
        let expected =
            (sum(&pairs, "now") as f64, sum(&pairs, "then") as f64, (pairs.len() < 30).then_some(pairs.len()));
        assert_eq!(
            json!([row["value"].as_f64(), row["previous"].as_f64(), row["compared_days"]]),
            json!(expected),
            "{id}"
        );
    }
    assert!([2, 6].iter().all(|id| row_of(&data, *id)["trend"] == "unknown"));

    let data = owner.data("group_compare", with(&period(days), json!({"group_ids": [1, 2]}))).await;
    assert_eq!((&data["lagging"], data.get("lagging_ranks")), (&lagging, None));
    for (group, id) in list(&data["groups"]).iter().zip([1, 2]) {
        let stores = raw::group(&world, id);
        let insights = raw::insights(&world, &stores, days);
        assert_eq!(group["views"], sum(&insights, "views"));
        assert_rounds(&group["views_per_location"], mean(&insights, "views").map(|daily| daily * 30.0), 1);
        assert_rounds(&group["avg_rank"], mean(&raw::ranks(&world, &stores, days), "rank"), 1);
    }
}

#[tokio::test]
async fn only_stores_that_are_behind_within_the_period_are_named() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let lagging = async |since, until| {
        let days = (days_ago(&world, since), days_ago(&world, until));
        owner.data("insight_summary", period(days)).await["lagging"].take()
    };
    let late = [55].into_iter().chain((10..=120).step_by(10));
    assert_eq!(ints(list(&lagging(20, 0).await["locations"]), "location_id"), Vec::from_iter(late));
    // Store 120 had not opened yet.
    assert_eq!(lagging(200, 150).await, Value::Null);

    raw::edit(&world, &format!("DELETE FROM insights WHERE location_id > 1 AND day > '{}'", days_ago(&world, 9)));
    let most = lagging(20, 0).await;
    assert_eq!((int(&most["count"]), list(&most["locations"]).len()), (119, 50));
}

#[tokio::test]
async fn a_retired_keyword_or_an_unmeasured_store_costs_no_other_rank() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let (days, before) = periods(&world);
    let compare = async || owner.data("location_compare", with(&period(days), json!({"metric": "rank"}))).await;
    let whole = compare().await;
    let stops = days.0 + 9.days();
    raw::edit(
        &world,
        &format!(
            "DELETE FROM rankings WHERE day >= '{}' AND keyword_id = (SELECT min(id) FROM keywords WHERE location_id = 2)
               OR day > '{stops}' AND keyword_id IN (SELECT id FROM keywords WHERE location_id = 3)",
            before.0
        ),
    );
    let data = compare().await;
    assert_eq!((&data["period"], &data["data_through"]), (&period(days), &whole["data_through"]));
    assert!((4..=120).all(|id| row_of(&data, id) == row_of(&whole, id)));
    assert!(row_of(&data, 2)["value"].is_number() && row_of(&data, 2)["dropped_out"] == 0);
    assert_eq!(ints(list(&data["lagging"]["locations"]), "location_id"), [3]);

    let keywords =
        raw::grouped(&raw::ranks(&world, &[3], (before.0, before.0 + 9.days())), |row| row["keyword"].to_string());
    let means: Vec<_> = keywords.values().map(|rows| json!({"rank": mean(rows, "rank")})).collect();
    assert_rounds(&row_of(&data, 3)["previous"], mean(&means, "rank"), 1);
    assert_eq!(row_of(&data, 3)["compared_days"], 10);

    assert_eq!(
        owner.data("ranking_list", with(&period(days), json!({"group_id": 1}))).await["lagging"],
        data["lagging"]
    );
    for (metrics, field) in [(json!(["avg_rank"]), "lagging"), (json!(["avg_rank", "views"]), "lagging_ranks")] {
        let groups =
            owner.data("group_compare", with(&period(days), json!({"group_ids": [1, 2], "metrics": metrics}))).await;
        assert_eq!(groups[field], data["lagging"]);
        assert_rounds(
            &groups["groups"][0]["avg_rank"],
            mean(&raw::ranks(&world, &raw::group(&world, 1), days), "rank"),
            1,
        );
    }
}
