//! The sandbox's raw rows, and the sums that tests work out from them without the sandbox's own queries.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::civil::Date;
use rusqlite::Row;
use rusqlite::types::ValueRef;
use serde_json::Value;

use super::int;
use crate::harness::World;

pub type Days = (Date, Date);

pub fn rows(world: &World, sql: &str) -> Vec<Value> {
    let db = world.mappy.db();
    let mut statement = db.prepare(sql).unwrap_or_else(|error| panic!("{sql}: {error}"));
    let names: Vec<String> = statement.column_names().map(String::from).collect();
    let cell = |stored: ValueRef| match stored {
        ValueRef::Integer(number) => Value::from(number),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(text) => str::from_utf8(text).unwrap().into(),
        _ => Value::Null,
    };
    let object = |row: &Row| names.iter().enumerate().map(|(at, name)| Ok((name, cell(row.get_ref(at)?)))).collect();
    statement.query_map([], object).unwrap().map(Result::unwrap).collect()
}

pub fn ids(world: &World, sql: &str) -> Vec<i64> {
    let db = world.mappy.db();
    db.prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

/// Changes data behind the server's back, as Mappy's own screens or a crash would.
pub fn edit(world: &World, sql: &str) {
    world.mappy.db().execute_batch(sql).unwrap();
}

pub fn group(world: &World, id: i64) -> Vec<i64> {
    ids(world, &format!("SELECT location_id FROM group_location WHERE group_id = {id} ORDER BY 1"))
}

/// A hash of each table that a tool could change.
pub fn fingerprint(world: &World) -> BTreeMap<String, u64> {
    let tables = rows(world, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'audit_events'");
    let hash = |table: &str| {
        let columns = rows(world, &format!("SELECT group_concat(name) AS names FROM pragma_table_info('{table}')"));
        let sql = format!("SELECT group_concat(json_array({})) AS everything FROM {table}", text(&columns[0]["names"]));
        let mut hasher = DefaultHasher::new();
        rows(world, &sql)[0]["everything"].as_str().hash(&mut hasher);
        hasher.finish()
    };
    tables.iter().map(|table| (text(&table["name"]).into(), hash(text(&table["name"])))).collect()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not text: {value}"))
}

pub fn day(value: &Value) -> Date {
    text(value).parse().unwrap()
}

fn among(stores: &[i64]) -> String {
    stores.iter().map(i64::to_string).collect::<Vec<_>>().join(",")
}

pub fn insights(world: &World, stores: &[i64], (since, until): Days) -> Vec<Value> {
    let stores = among(stores);
    rows(
        world,
        &format!("SELECT * FROM insights WHERE location_id IN ({stores}) AND day BETWEEN '{since}' AND '{until}'"),
    )
}

/// The last day that any of the stores has insights for.
pub fn insights_through(world: &World, stores: &[i64]) -> Date {
    let sql =
        format!("SELECT max(day) AS day FROM insights WHERE location_id IN ({}) GROUP BY location_id", among(stores));
    rows(world, &sql).iter().map(|row| day(&row["day"])).max().unwrap()
}

pub fn ranks(world: &World, stores: &[i64], (since, until): Days) -> Vec<Value> {
    let sql = format!(
        "SELECT location_id, keyword, day, measured_at, rank FROM keywords JOIN rankings ON keyword_id = keywords.id
         WHERE location_id IN ({}) AND day BETWEEN '{since}' AND '{until}'",
        among(stores)
    );
    rows(world, &sql)
}

pub fn reviews(world: &World, stores: &[i64]) -> Vec<Value> {
    let columns = "id, location_id, rating, coalesce(reply_state, 'REJECTED') = 'REJECTED' AS unanswered, date(created_at, 'unixepoch', '+9 hours') AS day";
    rows(world, &format!("SELECT {columns} FROM reviews WHERE location_id IN ({})", among(stores)))
}

pub fn sum(rows: &[Value], field: &str) -> i64 {
    rows.iter().map(|row| int(&row[field])).sum()
}

/// Nulls are left out.
pub fn mean(rows: &[Value], field: &str) -> Option<f64> {
    let numbers: Vec<f64> = rows.iter().filter_map(|row| row[field].as_f64()).collect();
    (!numbers.is_empty()).then(|| numbers.iter().sum::<f64>() / numbers.len() as f64)
}

pub fn grouped<K: Ord>(rows: &[Value], key: impl Fn(&Value) -> K) -> BTreeMap<K, Vec<Value>> {
    let mut groups = BTreeMap::<K, Vec<Value>>::new();
    rows.iter().for_each(|row| groups.entry(key(row)).or_default().push(row.clone()));
    groups
}

pub fn by_store(rows: &[Value]) -> BTreeMap<i64, Vec<Value>> {
    grouped(rows, |row| int(&row["location_id"]))
}
