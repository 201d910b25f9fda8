//! Laravel's side of the rules on arguments: search as people type it, and what no write may hold.

use mappy_mcp::identity::PrincipalKind;
use serde_json::{Value, json};

use super::site::{OWNER, Site};

#[tokio::test]
async fn search_matches_however_either_side_is_written() {
    let mut site = Site::start().await;
    site.sql(
        "update mappy_gbp_locations set title = 'なんば　パークス店', store_code = 'ＮＢ－００１' where id = 1;
        update mappy_gbp_locations set title = 'ﾊﾞｰｸｽ ＡＢＣ 100%', store_code = 'nb-002' where id = 2;
        insert mappy_search_rankings (location_id, keyword, `rank`, measured_at) values
            (1, 'ﾊﾟﾝ　渋谷', 1, '2020-05-01 06:00'), (1, 'バン 渋谷', 2, '2020-05-01 06:00')",
    )
    .await;
    let server = site.server("example").await;
    let client = server.client(PrincipalKind::User, 1).await;
    let cases = [
        ("q", "ﾅﾝﾊﾞ", json!([1])),
        ("q", "ぱーくす　ナンハ゛　", json!([1])),
        ("q", "なんばパークス", json!([1])),
        ("q", "ばーくす abc", json!([2])),
        ("q", "％", json!([2])),
        ("q", "なんば abc", json!([])),
        ("store_code", "nb-001", json!([1])),
        ("store_code", "ＮＢー００２", json!([2])),
        ("store_code", "nb-00", json!([])),
    ];
    for (field, text, ids) in cases {
        let found = client.all_rows("location.list", json!({field: text}), "locations").await;
        assert_eq!(found.iter().map(|row| row["id"].clone()).collect::<Value>(), ids, "{text}");
    }
    let day = json!({"since": "2020-05-01", "until": "2020-05-01", "keyword": "ぱん 渋谷"});
    let ranks = client.all_rows("ranking.list", day, "rankings").await;
    assert_eq!(ranks.iter().map(|row| row["keyword"].clone()).collect::<Value>(), json!(["ﾊﾟﾝ　渋谷"]));
}

#[tokio::test]
async fn the_generated_rules_refuse_control_characters_and_impossible_hours() {
    let site = Site::start().await;
    let laravel = site.laravel("recorder").await;
    let week = |monday: &str| {
        let periods = [("SUNDAY", "22:00", "06:00"), ("MONDAY", monday, "12:00")];
        json!({"regular_hours": {"periods": periods.map(|(day, open, close)| json!({"day": day, "open": open, "close": close}))}})
    };
    let days = |close: &str| {
        let days = [("2035-12-31", "18:00", close), ("2036-01-01", "10:00", "17:00")];
        json!({"special_hours_set": days.map(|(date, open, close)| json!({"date": date, "open": open, "close": close}))})
    };
    let until = |close: &str| json!({"special_hours_set": [{"date": "2035-05-03", "open": "13:00", "close": close}]});
    let text = |text: &str| json!({"description": text});
    let cases = [
        (week("06:00"), week("05:59")),
        (days("10:00"), days("10:01")),
        (until("11:59"), until("12:00")),
        (text("👨\u{200d}👧\r\n葛\u{e0100}"), text("営業\u{202e}中")),
        (text("営業\t中"), text("営業\0中")),
    ];
    for (taken, refused) in cases {
        // The recorder answers 404 to whatever passes the rules.
        for (changes, status) in [(taken, 404), (refused, 422)] {
            let body = json!({"input": {"changes": changes}});
            let answer = laravel.send(OWNER, "/locations/1/update/preview", Some(body)).await;
            assert_eq!(answer.status, status, "{changes}: {}", answer.text);
        }
    }
}
