//! One call: its arguments, its period, its pages, and the backend behind it.

mod arguments;
mod backend_failures;
mod blanks;
mod cursors;
mod japanese;
mod laravel;
mod periods;
mod sizes;

use serde_json::{Value, json};

use crate::harness::{Client, Fault, Seen, World};

/// What Mappy is sent for a call, without letting it run.
async fn sent(world: &World, client: &Client, tool: &str, arguments: Value) -> Seen {
    world.mappy.next([Fault::answer(404, json!({"error_code": "NOT_FOUND"}))]);
    client.fails(tool, arguments, "NOT_FOUND").await;
    world.mappy.requests().pop().unwrap()
}

fn query(seen: &Seen) -> Value {
    Value::Object(
        form_urlencoded::parse(seen.query.as_bytes()).map(|(name, value)| (name.into_owned(), value.into())).collect(),
    )
}

fn fault_paths(error: &Value) -> Vec<&str> {
    error["details"]["faults"].as_array().unwrap().iter().map(|fault| fault["path"].as_str().unwrap()).collect()
}

fn review(id: i64, comment: &str) -> Value {
    json!({
        "id": id, "location_id": 1, "location_title": "渋谷店", "reviewer_name": null, "rating": 5, "comment": comment,
        "reply_comment": null, "create_time": "2026-05-01T10:00:00+09:00", "update_time": "2026-05-01T10:00:00+09:00",
    })
}
