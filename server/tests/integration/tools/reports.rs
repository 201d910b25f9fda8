//! Reports: their states, the figures in their files, and the link.

use std::time::Duration;

use serde_json::{Value, json};

use super::raw::{self, Days};
use super::{days_ago, month, until_idle, with};
use crate::harness::{Client, Response, World, http};

fn order((since, until): Days, more: Value) -> Value {
    with(&json!({"template": "monthly", "period": {"since": since, "until": until}}), more)
}

async fn made(world: &World, client: &Client, order: Value) -> Value {
    let report = client.data("report_create", order).await;
    until_idle(world).await;
    client.data("report_get", json!({"report_id": report["report_id"]})).await
}

async fn open(url: &Value) -> Response {
    Response::of(http().get(raw::text(url))).await
}

/// The file's text without thousands separators.
fn figures_in(file: &Response) -> String {
    file.text.replace(',', "")
}

/// Whether a PDF draws this run of Japanese, which it holds as UTF-16.
fn draws(file: &Response, japanese: &str) -> bool {
    let mut operator = pdf_writer::Content::new();
    operator.show(pdf_writer::Str(&Vec::from_iter(japanese.encode_utf16().flat_map(u16::to_be_bytes))));
    file.text.contains(str::from_utf8(&operator.finish()).unwrap().trim_end())
}

#[tokio::test]
async fn a_report_is_queued_and_then_holds_the_real_figures() {
    let world = World::builder().without_worker().start().await;
    let owner = world.client("owner").await;
    raw::edit(&world, "UPDATE locations SET title = '<script>渋谷' WHERE id = 1");
    let days = month(&world, 2);
    let id = json!({"report_id": owner.data("report_create", order(days, json!({"group_id": 7}))).await["report_id"]});
    let queued = owner.data("report_get", id.clone()).await;
    assert_eq!(
        json!([queued["status"], queued["progress"], queued["file_url"], queued["ai_advice"]]),
        json!(["queued", 0, null, null])
    );

    world.mappy.start_worker();
    until_idle(&world).await;
    let report = owner.data("report_get", id).await;
    assert_eq!(json!([report["status"], report["progress"]]), json!(["done", 100]));
    let file = open(&report["file_url"]).await;
    assert_eq!(file.header("content-type"), "text/html; charset=utf-8");
    assert!(!file.text.contains("<script>") && file.text.contains("旗艦店"));

    let stores = raw::group(&world, 7);
    let insights = raw::insights(&world, &stores, days);
    assert!(figures_in(&file).contains(&format!("<dd>{}</dd>", raw::sum(&insights, "views"))));
    assert!(
        figures_in(&file)
            .contains(&format!("<td>梅田店</td><td>{}</td>", raw::sum(&raw::by_store(&insights)[&31], "views")))
    );
    let mut reviews = raw::reviews(&world, &stores);
    reviews.retain(|review| (days.0..=days.1).contains(&raw::day(&review["day"])));
    assert!(raw::text(&report["ai_advice"]).contains(&format!("{}件", raw::sum(&reviews, "unanswered"))));
}

#[tokio::test]
async fn a_pdf_is_in_japanese_names_every_store_and_has_no_advice_unless_asked() {
    let world = World::start().await;
    let days = month(&world, 2);
    let wishes = json!({"template": "yearly", "output_format": "pdf", "include_ai_advice": false});
    let report = made(&world, &world.client("owner").await, order(days, wishes)).await;
    assert_eq!(json!([report["format"], report["ai_advice"]]), json!(["pdf", null]));

    let file = open(&report["file_url"]).await;
    assert_eq!(file.header("content-type"), "application/pdf");
    assert!(file.text.starts_with("%PDF-") && file.text.ends_with("%%EOF"));
    assert!(draws(&file, "年次レポート") && draws(&file, "平均評価") && !draws(&file, "アドバイス"));
    let views = raw::sum(&raw::insights(&world, &Vec::from_iter(1..=120), days), "views");
    assert!(figures_in(&file).contains(&format!("({views})")));
    for store in raw::rows(&world, "SELECT title FROM locations WHERE id <= 120") {
        assert!(draws(&file, raw::text(&store["title"])), "{store}");
    }
}

#[tokio::test]
async fn a_report_holds_all_the_data_of_its_period_and_names_the_stores_that_lag() {
    let world = World::start().await;
    let (owner, chain) = (world.client("owner").await, Vec::from_iter(1..=120));
    let (days, stopped) = ((days_ago(&world, 28), days_ago(&world, 0)), days_ago(&world, 61));
    raw::edit(
        &world,
        &format!(
            "DELETE FROM insights WHERE location_id = 31 AND day > '{stopped}';
             UPDATE reviews SET reply_state = 'REJECTED' WHERE id = 2"
        ),
    );
    let report = made(&world, &owner, order((days.0, days_ago(&world, -9)), json!({}))).await;
    let text = figures_in(&open(&report["file_url"]).await);
    let mut reviews = raw::reviews(&world, &chain);
    reviews.retain(|review| raw::day(&review["day"]) >= days.0);
    for expected in [
        format!("{} - {}\n", days.0, days.1),
        format!("<dd>{}</dd>", raw::sum(&raw::insights(&world, &chain, days), "views")),
        format!("<dd>{}</dd>", reviews.len()),
        format!("Unanswered reviews: {}.", raw::sum(&reviews, "unanswered")),
        format!("Overall: views and actions up to {}", raw::insights_through(&world, &chain)),
        format!("梅田店: 表示とアクションは {stopped} まで"),
        "<td>梅田店</td><td>-</td><td>-</td>".into(),
    ] {
        assert!(text.contains(&expected), "{expected}");
    }

    // Reviews do not lag, so days that have no insights yet still have a report.
    let recent = order((days_ago(&world, 2), days.1), json!({"output_format": "pdf"}));
    let file = open(&made(&world, &owner, recent).await["file_url"]).await;
    assert!(
        draws(&file, "アドバイス")
            && draws(&file, "表示とアクションは")
            && file.text.contains(&format!("( {stopped} )"))
    );
}

#[tokio::test]
async fn a_period_without_data_fails() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    for days in [(days_ago(&world, -1), days_ago(&world, -30)), month(&world, 60)] {
        let report = made(&world, &owner, order(days, json!({"location_id": 1}))).await;
        assert_eq!(json!([report["status"], report["file_url"]]), json!(["failed", null]));
    }
}

#[tokio::test]
async fn a_link_opens_one_report_for_one_hour() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let link = async || owner.data("report_get", json!({"report_id": 1})).await["file_url"].take();
    let url = link().await;
    for (from, to) in [("/reports/1?", "/reports/4?"), ("expires=", "expires=1"), ("signature=", "other=")] {
        assert_eq!(open(&raw::text(&url).replace(from, to).into()).await.status, 403, "{to}");
    }
    world.clock.advance(Duration::from_secs(55 * 60));
    assert_eq!(open(&url).await.status, 200);
    world.clock.advance(Duration::from_secs(5 * 60));
    assert_eq!(open(&url).await.status, 403);
    assert_eq!(open(&link().await).await.status, 200);
}
