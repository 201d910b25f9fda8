//! A file holds exactly the rows that its tool gives.

use std::collections::BTreeSet;
use std::time::Duration;

use calamine::Data;
use jiff::ToSpan;
use mappy_mcp::contract::{Column, ColumnKind, TOOLS, Tool};
use mappy_mcp::sandbox::LOGINS;
use mappy_mcp::schema::field;
use serde_json::{Value, json};

use super::{csv, download, file, link, xlsx};
use crate::harness::{Client, World};
use crate::oauth::browser::Browser;

fn exportable() -> impl Iterator<Item = &'static Tool> {
    TOOLS.iter().filter(|tool| tool.table.is_some())
}

/// What the tool needs at least, for the last week.
fn widest(world: &World, tool: &Tool) -> Value {
    let [example, schema]: [Value; 2] =
        [tool.examples[0].input, tool.arguments_schema].map(|json| json.parse().unwrap());
    let required = schema["required"].as_array().into_iter().flatten().map(|name| name.as_str().unwrap());
    let mut arguments: Value = required.map(|name| (name, example[name].clone())).collect();
    if let Some(period) = tool.limits.period.as_ref().filter(|period| arguments.get(period.since).is_some()) {
        arguments[period.since] = json!(world.app().today() - 7.days());
        arguments[period.until] = json!(world.app().today());
    }
    arguments
}

async fn rows_of(client: &Client, tool: &Tool, mut arguments: Value) -> Vec<Value> {
    if tool.paged {
        arguments["limit"] = 100.into();
    }
    client.all_rows(tool.name, arguments, tool.table.as_ref().unwrap().rows).await
}

/// The scalars inside a value, in order.
fn leaves(value: &Value) -> Vec<String> {
    match value {
        Value::Null => vec![],
        Value::String(text) => vec![text.clone()],
        Value::Array(items) => items.iter().flat_map(leaves).collect(),
        Value::Object(fields) => fields.values().flat_map(leaves).collect(),
        scalar => vec![scalar.to_string()],
    }
}

fn is_same_text(shown: &str, value: &Value) -> bool {
    let bare = |text: &str| text.replace(['\n', ' ', ',', '/'], "");
    value.as_str().map_or_else(|| bare(shown) == bare(&leaves(value).concat()), |text| shown == text)
}

fn is_in_xlsx(cell: &Data, value: &Value, kind: ColumnKind) -> bool {
    let is_dated = matches!(kind, ColumnKind::Date | ColumnKind::DateTime);
    match cell {
        Data::Empty => leaves(value).concat().is_empty(),
        Data::Bool(flag) => value == flag,
        Data::Float(number) => value.as_f64() == Some(*number),
        Data::DateTime(serial) => {
            let seconds = (serial.as_f64() * 86_400.0).round() as i64;
            let moment = jiff::civil::date(1899, 12, 30).at(0, 0, 0, 0) + seconds.seconds();
            is_dated && value.as_str().unwrap().parse::<jiff::civil::DateTime>().unwrap() == moment
        }
        Data::String(text) => !is_dated && !value.is_number() && is_same_text(text, value),
        _ => false,
    }
}

fn is_in_csv(cell: &str, value: &Value, kind: ColumnKind) -> bool {
    let quoted = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    match (value, kind) {
        (Value::String(moment), ColumnKind::DateTime) => cell == moment[..19].replace('T', " "),
        (Value::Bool(flag), _) => cell == flag.to_string().to_uppercase(),
        _ => is_same_text(quoted.or(cell.strip_prefix('\'')).unwrap_or(cell), value),
    }
}

#[track_caller]
fn assert_holds<C: ToString + std::fmt::Debug>(
    sheet: &[Vec<C>],
    tool: &Tool,
    rows: &[Value],
    holds: impl Fn(&C, &Value, ColumnKind) -> bool,
) {
    let is_given = |column: &&Column| {
        column.is_required || rows.iter().any(|row| row.get(column.path.split('.').next().unwrap()).is_some())
    };
    let columns: Vec<&Column> = tool.table.as_ref().unwrap().columns.iter().filter(is_given).collect();
    let headings: Vec<String> = sheet[0].iter().map(C::to_string).collect();
    assert_eq!(headings, columns.iter().map(|column| column.heading.en).collect::<Vec<_>>(), "{}", tool.name);
    assert_eq!(sheet.len() - 1, rows.len(), "{}", tool.name);
    for (cells, row) in sheet[1..].iter().zip(rows) {
        let values: Vec<&Value> = columns.iter().map(|column| field(row, column.path).unwrap_or_default()).collect();
        assert_eq!(values.iter().flat_map(|value| leaves(value)).count(), leaves(row).len(), "a column is missing");
        for ((cell, value), column) in cells.iter().zip(values).zip(&columns) {
            assert!(holds(cell, value, column.kind), "{} {}: {cell:?} for {value}", tool.name, column.path);
        }
    }
}

#[tokio::test]
async fn every_list_and_table_reads_back_as_its_rows_in_both_formats() {
    let world = World::start().await;
    let (owner, mut browser) = (world.client("owner").await, Browser::new(&world, "owner"));
    assert!(TOOLS.iter().all(|tool| !tool.paged || tool.table.is_some()));
    for tool in exportable() {
        // Keeps clear of the limit on downloads.
        world.clock.advance(Duration::from_secs(5 * 60));
        let mut arguments = widest(&world, tool);
        if tool.name == "ranking.list" {
            // It covers at most 100 stores.
            arguments["group_id"] = 1.into();
        }
        let rows = rows_of(&owner, tool, arguments.clone()).await;
        assert!(!rows.is_empty(), "{}", tool.name);
        let url = link(&owner, tool.wire_name, arguments.clone(), "xlsx").await;
        assert_holds(&xlsx(&file(&world, &mut browser, &url).await), tool, &rows, is_in_xlsx);
        let url = link(&owner, tool.name, arguments, "csv").await;
        let sheet = csv(&file(&world, &mut browser, &url).await);
        assert_holds(&sheet, tool, &rows, |cell, value, kind| is_in_csv(cell, value, kind));
    }
}

#[tokio::test]
async fn each_login_exports_only_what_it_can_read_and_is_refused_as_its_tool_is() {
    let world = World::start().await;
    let mut refusals = BTreeSet::new();
    for login in LOGINS.iter().map(|login| login.login).filter(|login| *login != "owner") {
        let (client, mut browser) = (world.client(login).await, Browser::new(&world, login));
        let own_user = [("agency", 101), ("supervisor", 5)].into_iter().find(|(name, _)| *name == login);
        for tool in exportable() {
            world.clock.advance(Duration::from_secs(5 * 60));
            let mut own = widest(&world, tool);
            own_user.iter().for_each(|(_, user)| own["user_id"] = json!(user));
            let schema: Value = tool.arguments_schema.parse().unwrap();
            let changes = [("user_id", json!(1)), ("location_id", json!(1)), ("all_accounts", json!(true))];
            let others = changes.into_iter().filter(|(name, _)| schema["properties"].get(name).is_some());
            let others = others.map(|(name, value)| {
                let mut arguments = if name == "all_accounts" { widest(&world, tool) } else { own.clone() };
                arguments[name] = value;
                (name == "all_accounts", arguments)
            });
            for (is_read_back, arguments) in others.chain([(true, own.clone())]).collect::<Vec<_>>() {
                let direct = client.call(tool.name, arguments.clone()).await;
                let asked = json!({"tool": tool.name, "arguments": arguments});
                let exported = client.call("export_create", asked.clone()).await;
                assert_eq!(exported.code(), direct.code(), "{login}: {asked}");
                if direct.is_error {
                    refusals.insert(direct.code().to_owned());
                } else if is_read_back {
                    let url = exported.body["data"]["download_url"].as_str().unwrap();
                    let sheet = xlsx(&file(&world, &mut browser, url).await);
                    assert_holds(&sheet, tool, &rows_of(&client, tool, arguments).await, is_in_xlsx);
                }
            }
        }
    }
    assert!(refusals.contains("FORBIDDEN_USER") && refusals.contains("FORBIDDEN_LOCATION"), "{refusals:?}");
}

#[tokio::test]
async fn fields_choose_the_columns_and_headings_follow_the_persons_language() {
    let world = World::with(&["--read-only"]).await;
    let arguments = json!({"fields": ["title", "id"], "limit": 3});
    let url = link(&world.client("owner").await, "location_list", arguments, "csv").await;
    let mut browser = Browser::new(&world, "owner");
    for (language, headings) in [("ja", ["店舗名", "店舗 ID"]), ("en", ["Store", "Store ID"])] {
        let (answer, bytes) = download(&world, &mut browser, &url, language).await;
        assert!(answer.header("content-disposition").starts_with("attachment;"));
        let sheet = csv(&bytes);
        assert_eq!(
            (&sheet[0][..], &sheet[1][..], sheet.len()),
            (&headings.map(String::from)[..], &["渋谷店", "1"].map(String::from)[..], 121)
        );
    }
}

#[tokio::test]
async fn the_months_figures_for_every_store_in_excel_are_one_call() {
    let world = World::start().await;
    let first = world.app().today().first_of_month() - 2.months();
    let (since, until) = (first.to_string(), first.last_of_month().to_string());
    let asked = json!({"tool": "location_metrics", "arguments": {"since": since, "until": until}});
    let url = world.client("owner").await.data("export_create", asked).await["download_url"].take();
    let sheet = xlsx(&file(&world, &mut Browser::new(&world, "owner"), url.as_str().unwrap()).await);
    assert_eq!(
        (sheet.len(), &sheet[0][..3]),
        (121, &["Store ID", "Store", "Views"].map(|text| Data::String(text.into()))[..])
    );
    for row in &sheet[1..] {
        let sum = format!(
            "SELECT coalesce(sum(views), -1) FROM insights WHERE location_id = {} AND day BETWEEN '{since}' AND '{until}'",
            row[0]
        );
        let views = world.mappy.count(&sum);
        assert_eq!(row[2], if views < 0 { Data::Empty } else { Data::Float(views as f64) });
    }
}

#[test]
fn no_table_has_one_heading_twice() {
    for tool in exportable() {
        let columns = tool.table.as_ref().unwrap().columns;
        let ja: BTreeSet<_> = columns.iter().map(|column| column.heading.ja).collect();
        let en: BTreeSet<_> = columns.iter().map(|column| column.heading.en).collect();
        assert_eq!([ja.len(), en.len()], [columns.len(); 2], "{}", tool.name);
    }
}
