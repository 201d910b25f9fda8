//! Several spans for a date, long closures, and the order of an event's ends.

use serde_json::{Value, json};

use super::{refusal, sent, warns};
use crate::harness::World;

fn spans(times: &[(&str, &str)]) -> Value {
    times.iter().map(|(open, close)| json!({"open": open, "close": close})).collect()
}

fn until(to: &str, name: &str, value: Value) -> Value {
    json!({"location_ids": [1], "from": "2035-05-01", "to": to, name: value})
}

fn set(days: Value) -> Value {
    json!({"location_id": 1, "changes": {"special_hours_set": days}})
}

#[tokio::test]
async fn spans_may_touch_but_not_overlap_even_across_midnight() {
    let world = World::with(&["--language", "en"]).await;
    let client = world.client("owner").await;
    let typed = until("2035-05-03", "spans", spans(&[("8時", "正午"), ("12:00", "26:00")]));
    let seen = sent(&world, &client, "location.hours.set", typed).await;
    assert_eq!(seen.body["input"]["spans"], spans(&[("08:00", "12:00"), ("12:00", "02:00")]));

    let night = spans(&[("01:00", "05:00"), ("18:00", "02:00")]);
    sent(&world, &client, "location.hours.set", until("2035-05-01", "spans", night.clone())).await;
    for (to, spans, fault) in [
        ("2035-05-02", night.clone(), "spans[0]: Overlaps spans[1]."),
        ("2035-05-01", spans(&[("08:00", "13:00"), ("12:00", "18:00")]), "spans[1]: Overlaps spans[0]."),
        ("2035-05-01", spans(&[("18:00", "12:00")]), "spans[0].close: A time before"),
    ] {
        let refused = refusal(&client, "location.hours.set", until(to, "spans", spans)).await;
        assert!(refused.starts_with(fault), "{refused}");
    }
    let days =
        json!([{"date": "2035-05-01", "spans": night}, {"date": "2035-05-02", "open": "01:30", "close": "09:00"}]);
    let refused = refusal(&client, "location.update", set(days)).await;
    assert_eq!(refused, "changes.special_hours_set[1]: Overlaps changes.special_hours_set[0].spans[1].");

    let mut both = until("2035-05-01", "normal", true.into());
    assert_eq!(sent(&world, &client, "location.hours.set", both.clone()).await.body["input"]["normal"], true);
    both["closed"] = true.into();
    assert!(refusal(&client, "location.hours.set", both).await.starts_with("normal: Give only one"));
}

#[tokio::test]
async fn seven_closed_days_in_a_row_draw_a_warning() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let closed =
        |days: &[u8]| set(days.iter().map(|day| json!({"date": format!("2035-05-0{day}"), "closed": true})).collect());
    for (tool, arguments, expected) in [
        ("location.hours.set", until("2035-05-06", "closed", true.into()), false),
        ("location.hours.set", until("2035-05-07", "closed", true.into()), true),
        ("location.hours.set", until("2035-05-09", "hours", json!({"open": "09:00", "close": "12:00"})), false),
        ("location.update", closed(&[1, 2, 3, 5, 6, 7, 8, 9]), false),
        ("location.update", closed(&[8, 2, 3, 4, 5, 6, 7]), true),
    ] {
        assert_eq!(warns(&client, tool, arguments.clone(), "temporarily closed").await, expected, "{arguments}");
    }
}

#[tokio::test]
async fn an_event_is_in_order_by_its_instants_when_the_clocks_go_back() {
    let world = World::with(&["--time-zone", "America/New_York"]).await;
    let client = world.client("owner").await;
    let event = |start: &str, end: &str| {
        let event = json!({"title": "夜", "start_time": start, "end_time": end});
        json!({"location_ids": [1], "post": {"topic_type": "EVENT", "summary": "夜", "event": event}})
    };
    let (earlier, later) = ("2035-11-04T01:30:00-04:00", "2035-11-04T01:10:00-05:00");
    sent(&world, &client, "post.create", event(earlier, later)).await;
    assert!(refusal(&client, "post.create", event(later, earlier)).await.starts_with("post.event.end_time"));
}
