//! location.metrics against the raw rows, and the tables that `top` cuts.

use jiff::ToSpan;
use serde_json::{Value, json};

use super::raw::{self, Days, text};
use super::{assert_rounds, chain_stores, days_ago, int, ints, list, month, with};
use crate::harness::World;

/// The row against the raw rows of these stores, each of which has data for all of the earlier period or for none.
#[track_caller]
pub fn assert_row(world: &World, row: &Value, stores: &[i64], period: Days, earlier: Days) {
    let length = |(since, until): Days| since.until(until).unwrap().get_days() as usize + 1;
    let (mut all, mut later, mut before) = (Vec::new(), Vec::new(), Vec::new());
    for store in stores {
        let [now, then] = [period, earlier].map(|days| raw::insights(world, &[*store], days));
        let is_whole = now.len() == length(period);
        let shared = if is_whole && !then.is_empty() { usize::MAX } else { now.len().min(then.len()) };
        later.extend(now.iter().take(shared).cloned());
        before.extend(then.into_iter().take(shared));
        all.extend(now);
    }
    for metric in ["views", "actions_website", "actions_phone", "actions_directions", "search_count"] {
        assert_eq!(row[metric], json!((!all.is_empty()).then(|| raw::sum(&all, metric))), "{metric} of {row}");
        let [later, before] = [&later, &before].map(|rows| raw::sum(rows, metric) as f64);
        assert_rounds(&row[format!("{metric}_percent")], (before > 0.0).then(|| (later / before - 1.0) * 100.0), 1);
    }

    let by_keyword = |days| {
        raw::grouped(&raw::ranks(world, stores, days), |it| (int(&it["location_id"]), text(&it["keyword"]).to_owned()))
    };
    let (now, then) = (by_keyword(period), by_keyword(earlier));
    let keywords = now.iter().map(|(keyword, ranks)| {
        let (rank, was) = (raw::mean(ranks, "rank"), then.get(keyword).and_then(|ranks| raw::mean(ranks, "rank")));
        json!({"rank": rank, "change": rank.zip(was).map(|(rank, was)| rank - was), "left": i64::from(rank.is_none() && was.is_some())})
    });
    let keywords: Vec<_> = keywords.collect();
    assert_rounds(&row["rank"], raw::mean(&keywords, "rank"), 1);
    assert_rounds(&row["rank_change"], raw::mean(&keywords, "change"), 1);
    assert_eq!(row["dropped_out"].as_i64().unwrap_or(0), raw::sum(&keywords, "left"));

    let reviews = raw::reviews(world, stores);
    let [now, then] = [period, earlier].map(|(since, until)| {
        Vec::from_iter(reviews.iter().filter(|review| (since..=until).contains(&raw::day(&review["day"]))).cloned())
    });
    assert_eq!(
        json!([row["reviews"], row["reviews_change"]]),
        json!([now.len(), now.len() as i64 - then.len() as i64])
    );
    let (rating, was) = (raw::mean(&now, "rating"), raw::mean(&then, "rating"));
    assert_rounds(&row["rating"], rating, 2);
    assert_rounds(&row["rating_change"], rating.zip(was).map(|(rating, was)| rating - was), 2);
}

fn during((since, until): Days) -> Value {
    json!({"since": since, "until": until})
}

#[tokio::test]
async fn stores_that_lag_are_named_and_compared_like_for_like() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let (period, earlier) = ((days_ago(&world, 14), days_ago(&world, 1)), (days_ago(&world, 28), days_ago(&world, 15)));
    let asked = with(&during(period), json!({"order_by": "actions_phone_percent", "ascending": true, "limit": 45}));
    raw::edit(&world, "DELETE FROM insights WHERE location_id = 7");
    let rows = owner.all_rows("location_metrics", asked.clone(), "rows").await;
    assert_eq!(Vec::from_iter(raw::by_store(&rows).into_keys()), chain_stores());
    assert_eq!((rows.len(), &rows[119]["location_id"]), (120, &json!(7)));
    assert!(rows[..119].is_sorted_by_key(|row| row["actions_phone_percent"].as_f64().unwrap()));
    for row in rows.iter().filter(|row| [1, 2, 7, 10, 14, 55, 120].contains(&int(&row["location_id"]))) {
        assert_row(&world, row, &[int(&row["location_id"])], period, earlier);
    }

    let table = owner.data("location_metrics", asked).await;
    let compared = owner.data("location_compare", with(&during(period), json!({"metric": "views"}))).await;
    for field in ["period", "previous_period", "data_through", "lagging", "row_count"] {
        assert!(!table[field].is_null() && table[field] == compared[field], "{field}");
    }
}

#[tokio::test]
async fn rows_are_groups_or_months() {
    let world = World::start().await;
    let manager = world.client("manager").await;
    let asked = with(&during(month(&world, 1)), json!({"by": "group", "order_by": "views"}));
    let groups = manager.data("location_metrics", asked).await["rows"].take();
    assert!(list(&groups).len() > 1 && list(&groups).is_sorted_by_key(|row| -int(&row["views"])));
    let own = raw::ids(&world, "SELECT location_id FROM user_locations WHERE user_id = 2");
    for row in list(&groups) {
        let mut stores = raw::group(&world, int(&row["group_id"]));
        stores.retain(|store| own.contains(store));
        assert_eq!(row["location_count"], stores.len());
        assert_row(&world, row, &stores, month(&world, 1), month(&world, 2));
    }

    for (against, back) in [("previous_period", 1), ("previous_year", 12)] {
        let asked = json!({"by": "month", "against": against, "location_id": 1});
        let asked = with(&during((month(&world, 3).0, month(&world, 1).1)), asked);
        let months = manager.data("location_metrics", asked).await["rows"].take();
        assert_eq!(list(&months).len(), 3);
        for (row, age) in list(&months).iter().zip([3, 2, 1]) {
            assert_eq!(row["month"], month(&world, age).0.to_string()[..7]);
            assert_row(&world, row, &[1], month(&world, age), month(&world, age + back));
        }
    }
}

#[tokio::test]
async fn an_account_without_ranking_gets_the_other_figures() {
    let world = World::start().await;
    raw::edit(&world, "UPDATE users SET search_ranking_enabled = 0 WHERE id = 3");
    let asked = with(&during(month(&world, 2)), json!({"by": "account"}));
    let own = world.client("store").await.data("location_metrics", asked.clone()).await["rows"][0].take();
    assert!(own["rank"].is_null() && own["rank_change"].is_null() && own["views"].is_i64());
    let all = world.client("owner").await.data("location_metrics", with(&asked, json!({"all_accounts": true}))).await;
    assert_eq!(ints(list(&all["rows"]), "user_id"), [1, 2, 3, 4]);
    assert!(all["rows"][2] == own && all["rows"][0]["rank"].is_f64());
}

#[tokio::test]
async fn no_row_is_lost_past_top_at_1200_stores() {
    let world = World::start().await;
    let day = days_ago(&world, 10);
    let stores = "WITH RECURSIVE more(n) AS (SELECT 1001 UNION ALL SELECT n + 1 FROM more WHERE n < 2080)";
    let sql = format!(
        "{stores} INSERT INTO locations (id, tenant_id, google_id, title, area, categories, phone_numbers, data_source, google_refuses)
           SELECT n, 1, n, n || '号店', '', '[]', '[]', 'gbp_api', 0 FROM more;
         {stores} INSERT INTO user_locations SELECT 1, n FROM more;
         {stores} INSERT INTO insights SELECT n, '{day}', n % 97, 0, 0, 0, 0 FROM more UNION ALL SELECT n, '{}', 50, 0, 0, 0, 0 FROM more",
        day - 1.day()
    );
    raw::edit(&world, &sql);
    let (owner, stores) = (world.client("owner").await, Vec::from_iter((1..=120).chain(1001..=2080)));
    let compare = with(&during((day, day)), json!({"metric": "views"}));
    for (tool, asked, name) in
        [("location_compare", compare, "locations"), ("review_summary", json!({"group_by": "location"}), "rows")]
    {
        let mut rows = Vec::new();
        for offset in [0, 500, 1000] {
            let data = owner.data(tool, with(&asked, json!({"top": 500, "offset": offset}))).await;
            assert_eq!(data["row_count"], 1200);
            rows.extend_from_slice(list(&data[name]));
        }
        assert_eq!((rows.len(), Vec::from_iter(raw::by_store(&rows).into_keys())), (1200, stores.clone()));
        assert!(rows.is_sorted_by_key(|row| row["change"].as_f64()));
    }
}
