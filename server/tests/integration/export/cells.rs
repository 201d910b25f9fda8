//! What Excel would run, round or cut.

use std::io::{Cursor, Read};

use calamine::Data;
use serde_json::{Value, json};

use super::{csv, file, link, page, xlsx};
use crate::harness::World;
use crate::oauth::browser::Browser;

/// The file that Mappy's answer makes.
async fn exported(world: &World, tool: &str, fields: &[&str], data: &Value, format: &str) -> Vec<u8> {
    let url = link(&world.client("owner").await, tool, json!({"fields": fields}), format).await;
    world.mappy.next([page(data.clone(), None)]);
    file(world, &mut Browser::new(world, "owner"), &url).await
}

/// A real row of a list, once for each value of one field.
async fn with_each(world: &World, tool: &str, list: &str, field: &str, values: &[Value]) -> Value {
    let mut data = world.client("owner").await.data(tool, json!({"limit": 1})).await;
    let row = |value: &Value| {
        let mut row = data[list][0].clone();
        row[field] = value.clone();
        row
    };
    data[list] = values.iter().map(row).collect();
    data
}

#[tokio::test]
async fn a_strangers_text_is_never_a_formula() {
    let world = World::start().await;
    let marked = ["=1+1", "+81 3", "-_-", "@SUM(A1)", "\t=1", "＝1", "007", "=\"a\",\r\n=b"];
    let plain = ["<r>a</r>", "a,\"b\"\nc", "_x000D_", "5", " 前後に空白 "];
    let texts: Vec<Value> = marked.iter().chain(&plain).map(|text| json!(text)).collect();
    let data = with_each(&world, "review_list", "reviews", "comment", &texts).await;

    let sheet = xlsx(&exported(&world, "review_list", &["comment"], &data, "xlsx").await);
    let kept: Vec<Data> = marked.iter().chain(&plain).map(|text| Data::String(text.to_string())).collect();
    assert_eq!(sheet[1..].concat(), kept);
    let sheet = csv(&exported(&world, "review_list", &["comment"], &data, "csv").await);
    let kept: Vec<String> = marked.iter().map(|text| format!("'{text}")).chain(plain.map(String::from)).collect();
    assert_eq!(sheet[1..].concat(), kept);
}

#[tokio::test]
async fn long_ids_and_leading_zeros_survive() {
    let world = World::start().await;
    let codes = ["0012", "12345678901234567890", "1-2", "1E5", "A01", "12"];
    let mut data = with_each(&world, "location_list", "locations", "store_code", &codes.map(Value::from)).await;
    data["locations"][0]["id"] = 9_007_199_254_740_991_i64.into();

    let sheet = xlsx(&exported(&world, "location_list", &["store_code", "id"], &data, "xlsx").await);
    assert_eq!(
        sheet[1..].iter().map(|row| row[0].clone()).collect::<Vec<_>>(),
        codes.map(|code| Data::String(code.into()))
    );
    assert_eq!([&sheet[1][1], &sheet[2][1]], [&Data::String("9007199254740991".into()), &Data::Float(1.0)]);
    let sheet = csv(&exported(&world, "location_list", &["store_code", "id"], &data, "csv").await);
    let shown: Vec<&str> = sheet[1..].iter().map(|row| &*row[0]).collect();
    assert_eq!(shown, [r#"="0012""#, r#"="12345678901234567890""#, r#"="1-2""#, r#"="1E5""#, "A01", "12"]);
    assert_eq!([&sheet[1][1], &sheet[2][1]], [r#"="9007199254740991""#, "1"]);
}

#[tokio::test]
async fn a_text_too_long_for_a_cell_goes_on_in_the_next_column() {
    let world = World::start().await;
    let long = format!("あ{}", "😀".repeat(20_000));
    let data = with_each(&world, "review_list", "reviews", "comment", &[json!("短い"), json!(long)]).await;
    let in_xlsx = xlsx(&exported(&world, "review_list", &["comment", "rating"], &data, "xlsx").await);
    let in_xlsx = in_xlsx.iter().map(|row| row.iter().map(Data::to_string).collect()).collect();
    for sheet in [in_xlsx, csv(&exported(&world, "review_list", &["comment", "rating"], &data, "csv").await)] {
        assert_eq!(sheet[0], ["Review", "Review (2)", "Stars"]);
        assert_eq!((&sheet[1][..2].concat(), &sheet[1][2]), (&"短い".to_owned(), &sheet[2][2]));
        assert!(sheet[2][..2].concat() == long && sheet[2][0].encode_utf16().count() <= 32_767);
    }
}

#[tokio::test]
async fn the_header_is_frozen_and_filters_every_row() {
    let world = World::start().await;
    let url = link(&world.client("owner").await, "location_list", json!({"fields": ["id", "title"]}), "xlsx").await;
    let bytes = file(&world, &mut Browser::new(&world, "owner"), &url).await;
    let mut xml = String::new();
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    archive.by_name("xl/worksheets/sheet1.xml").unwrap().read_to_string(&mut xml).unwrap();
    assert!(xml.contains(r#"<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>"#));
    assert!(xml.contains(r#"<autoFilter ref="A1:B121"/>"#));
}
