//! Dates, times and codes as people type them in Japanese.

use serde_json::{Value, json};

use super::sent;
use crate::harness::World;

/// Each text must reach Mappy at `pointer` as its clean form, or be refused if it has none.
async fn check(tool: &str, mut arguments: Value, pointer: &str, cases: &[(&str, Option<&str>)]) {
    let world = World::start().await;
    let client = world.client("owner").await;
    arguments["dry_run"] = true.into();
    for (typed, clean) in cases {
        *arguments.pointer_mut(pointer).unwrap() = json!(typed);
        match clean {
            Some(clean) => {
                let seen = sent(&world, &client, tool, arguments.clone()).await;
                assert_eq!(seen.body["input"].pointer(pointer), Some(&json!(clean)), "{typed}");
            }
            None => drop(client.fails(tool, arguments.clone(), "INVALID_ARGUMENTS").await),
        }
        world.clock.advance(std::time::Duration::from_secs(60));
    }
}

#[tokio::test]
async fn dates() {
    let day = Some("2026-12-05");
    let cases = [
        ("令和8年12月5日", day),
        ("令和８年１２月５日（土）", day),
        ("令和 8 年 12 月 5 日 土曜日", day),
        ("㋿八年十二月五日", day),
        ("二〇二六年十二月五日", day),
        ("R8.12.5", day),
        ("Ｒ０８／１２／０５", day),
        ("２０２６ー１２ー０５", day),
        ("２０２６１２０５", day),
        ("令和元年5月1日", Some("2019-05-01")),
        ("平成31年4月三十日", Some("2019-04-30")),
        ("昭和64年1月7日", Some("1989-01-07")),
        ("令和8年12月5日(金)", None),
        ("令和0年12月5日", None),
        ("令和8年2月30日", None),
        ("8年12月5日", None),
        ("12月5日", None),
        ("2026/12/519:00", None),
    ];
    let arguments = json!({"location_id": 1, "changes": {"special_hours_remove": [""]}});
    check("location.update", arguments, "/changes/special_hours_remove/0", &cases).await;
}

#[tokio::test]
async fn clock_times() {
    let evening = Some("18:30");
    let cases = [
        ("午後6時半", evening),
        ("午後 ６：３０", evening),
        ("午後六時三十分", evening),
        ("18時30", evening),
        ("夕方6時半", evening),
        ("夜の6時半", evening),
        ("6:30 PM", evening),
        ("6pm", Some("18:00")),
        ("午前11時5分", Some("11:05")),
        ("正午", Some("12:00")),
        ("午後0時", Some("12:00")),
        ("12 pm", Some("12:00")),
        ("深夜0時", Some("24:00")),
        ("深夜2時", Some("02:00")),
        ("翌2:00", Some("02:00")),
        ("翌朝5時", Some("05:00")),
        ("午後12時", None),
        ("午前12時", None),
        ("午前13時", None),
        ("午前6時pm", None),
        ("18時60分", None),
        ("18時3", None),
        ("翌11時", None),
        ("18", None),
    ];
    let periods = json!([{"day": "MONDAY", "open": "朝9時", "close": ""}]);
    let arguments = json!({"location_id": 1, "changes": {"regular_hours": {"periods": periods}}});
    check("location.update", arguments, "/changes/regular_hours/periods/0/close", &cases).await;
}

#[tokio::test]
async fn dates_with_times() {
    let cases = [
        ("令和17年12月5日(水) 午後6時半", Some("2035-12-05T18:30:00+09:00")),
        ("2035年12月5日の正午", Some("2035-12-05T12:00:00+09:00")),
        ("2035年12月5日18時30分15秒", Some("2035-12-05T18:30:15+09:00")),
        ("2035/12/5 深夜2時", Some("2035-12-06T02:00:00+09:00")),
        ("2035/12/5 午前2時", Some("2035-12-05T02:00:00+09:00")),
        ("令和17年12月5日", None),
    ];
    let arguments = json!({"location_ids": [1], "post": {"summary": "冬", "scheduled_time": ""}});
    check("post.create", arguments, "/post/scheduled_time", &cases).await;
}

#[tokio::test]
async fn codes() {
    let arguments = json!({"location_id": 1, "changes": {"phone_numbers": [""], "website_uri": "https://e.example/"}});
    let phones =
        [("０３―１２３４ｰ５６７８", Some("03-1234-5678")), ("（０３）　１２３４‐５６７８", Some("(03) 1234-5678"))];
    check("location.update", arguments, "/changes/phone_numbers/0", &phones).await;
    let arguments = json!({"location_id": 1, "changes": {"website_uri": ""}});
    let links = [("ｈｔｔｐｓ：／／ｅ．ｅｘａｍｐｌｅ／ａ", Some("https://e.example/a"))];
    check("location.update", arguments, "/changes/website_uri", &links).await;
}
