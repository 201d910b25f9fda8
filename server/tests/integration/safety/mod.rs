//! Writes: confirmation, idempotency, rate limits and the audit trail.

mod audit;
mod confirmation;
mod idempotency;
mod limits;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::harness::{Called, World};

fn post(stores: impl IntoIterator<Item = i64>) -> Value {
    json!({"location_ids": stores.into_iter().collect::<Vec<_>>(), "post": {"summary": "夏のキャンペーン"}})
}

fn with(mut arguments: Value, name: &str, value: impl Into<Value>) -> Value {
    arguments[name] = value.into();
    arguments
}

/// How many writes Mappy has committed since it was seeded.
fn writes(world: &World) -> i64 {
    world.mappy.count("SELECT count(*) FROM operations WHERE client_id LIKE 'test-%'")
}

fn reviews_of_the_chain(world: &World, count: usize) -> Vec<i64> {
    let db = world.mappy.db();
    let mut query = db.prepare("SELECT id FROM reviews WHERE location_id < 30 AND reply IS NULL ORDER BY id").unwrap();
    query.query_map([], |row| row.get(0)).unwrap().take(count).map(Result::unwrap).collect()
}

/// How often each code came back from calls made at once.
async fn at_once(calls: impl IntoIterator<Item = impl Future<Output = Called>>) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for called in futures_util::future::join_all(calls).await {
        *counts.entry(called.code().to_owned()).or_default() += 1;
    }
    counts
}

fn counts<const N: usize>(expected: [(&str, usize); N]) -> BTreeMap<String, usize> {
    expected.into_iter().map(|(code, count)| (code.to_owned(), count)).collect()
}
