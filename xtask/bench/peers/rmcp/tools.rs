//! The three tools that the workloads call, with typed and checked arguments and results.

use std::num::NonZeroU64;

use anyhow::{Result, bail, ensure};
use chrono::{DateTime, FixedOffset, NaiveDate, TimeDelta, Utc};
use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::call::Call;

type Instant = DateTime<FixedOffset>;

pub async fn run(call: Call<'_>) -> Result<Value> {
    match call.tool {
        "review_list" => review_list(call).await,
        "location_get" => location_get(call).await,
        "review_reply" => review_reply(call).await,
        other => bail!("{other} is only listed"),
    }
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct ReviewFilters {
    location_id: Option<NonZeroU64>,
    group_id: Option<NonZeroU64>,
    since: Option<Instant>,
    until: Option<Instant>,
    min_rating: Option<u8>,
    max_rating: Option<u8>,
    has_reply: Option<bool>,
    user_id: Option<NonZeroU64>,
    limit: Option<u8>,
}

#[derive(Deserialize, Serialize)]
struct Reviews {
    reviews: Vec<Review>,
    total: i64,
}

#[derive(Deserialize, Serialize)]
struct Review {
    id: i64,
    location_id: NonZeroU64,
    location_title: String,
    reviewer_name: Option<String>,
    rating: u8,
    comment: Option<String>,
    reply_comment: Option<String>,
    create_time: Instant,
    update_time: Instant,
}

async fn review_list(call: Call<'_>) -> Result<Value> {
    let mut filters = ReviewFilters::deserialize(call.arguments)?;
    let (min, max) = (filters.min_rating.unwrap_or(1), filters.max_rating.unwrap_or(5));
    ensure!(1 <= min && min <= max && max <= 5, "ratings run from 1 to 5");
    ensure!((1..=100).contains(filters.limit.get_or_insert(50)), "limit runs from 1 to 100");
    ensure!(filters.location_id.is_none() || filters.group_id.is_none(), "give a store or a group");
    let until = *filters.until.get_or_insert_with(|| Utc::now().fixed_offset());
    let since = *filters.since.get_or_insert(until - TimeDelta::days(30));
    ensure!(since <= until && until - since <= TimeDelta::days(90), "the period is reversed or too long");
    call.admit_read().await?;
    let answer = call.backend::<Reviews>(Method::GET, "/api/mcp/reviews", |request| request.query(&filters)).await?;
    ensure!(answer.data.reviews.iter().all(|review| (1..=5).contains(&review.rating)), "a rating is out of range");
    let cursor = answer.next_cursor.map(|position| call.sign_cursor(&position, &filters)).transpose()?;
    let meta = json!({"next_cursor": cursor, "period": {"since": since, "until": until}});
    call.finish(&answer.data, answer.data.reviews.len(), meta).await
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct WhichLocation {
    #[serde(skip_serializing)]
    location_id: NonZeroU64,
    #[serde(default)]
    include_raw: bool,
    user_id: Option<NonZeroU64>,
}

#[derive(Deserialize, Serialize)]
struct Location {
    id: i64,
    name: String,
    title: String,
    address: Option<String>,
    store_code: Option<String>,
    primary_category: Option<String>,
    categories: Vec<String>,
    phone_numbers: Vec<String>,
    website_uri: Option<String>,
    description: Option<String>,
    regular_hours: Option<Hours>,
    special_hours: Vec<SpecialHours>,
    latlng: Option<Point>,
    data_source: String,
    /// Moved into the result as it is, which saves serde a copy.
    #[serde(skip_serializing)]
    raw: Option<Value>,
}

#[derive(Deserialize, Serialize)]
struct Hours {
    periods: Vec<Period>,
}

#[derive(Deserialize, Serialize)]
struct Period {
    day: Day,
    open: Clock,
    close: Clock,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "UPPERCASE")]
enum Day {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}

#[derive(Deserialize, Serialize)]
#[serde(try_from = "String")]
struct Clock(String);

impl TryFrom<String> for Clock {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_clock = matches!(text.as_bytes(), [b'0'..=b'2', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']);
        if is_clock && *text <= *"24:00" { Ok(Self(text)) } else { Err("not a time of day") }
    }
}

#[derive(Deserialize, Serialize)]
struct SpecialHours {
    date: NaiveDate,
    closed: bool,
    open: Option<Clock>,
    close: Option<Clock>,
}

#[derive(Deserialize, Serialize)]
struct Point {
    latitude: f64,
    longitude: f64,
}

async fn location_get(call: Call<'_>) -> Result<Value> {
    let which = WhichLocation::deserialize(call.arguments)?;
    call.admit_read().await?;
    let path = format!("/api/mcp/locations/{}", which.location_id);
    let location = call.backend::<Location>(Method::GET, &path, |request| request.query(&which)).await?.data;
    let mut result = call.finish(&location, 1, json!({})).await?;
    if let Some(mut raw) = location.raw {
        drop_credentials(&mut raw);
        result["data"]["raw"] = raw;
    }
    Ok(result)
}

fn drop_credentials(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|key, _| !matches!(key.as_str(), "access_token" | "refresh_token" | "secret" | "password"));
            fields.values_mut().for_each(drop_credentials);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_credentials),
        _ => {}
    }
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct NewReply {
    #[serde(skip_serializing)]
    review_id: NonZeroU64,
    reply: String,
    #[serde(default)]
    overwrite: bool,
    #[serde(skip_serializing)]
    idempotency_key: String,
}

#[derive(Deserialize, Serialize)]
struct Reply {
    review_id: NonZeroU64,
    reply_comment: String,
    reply_at: Instant,
    previous_reply: Option<String>,
}

#[derive(Deserialize)]
struct Preview {
    target_locations: Vec<TargetLocation>,
}

#[derive(Deserialize)]
struct TargetLocation {
    id: i64,
}

async fn review_reply(mut call: Call<'_>) -> Result<Value> {
    let input = NewReply::deserialize(call.arguments)?;
    ensure!((1..=4_096).contains(&input.reply.len()) && input.idempotency_key.len() <= 200, "a text is too long");
    let (path, body) = (format!("/api/mcp/reviews/{}/reply", input.review_id), json!({"input": input}));
    // Only the preview knows the review's location, which counts towards confirmation.
    call.admit_read().await?;
    let preview =
        call.backend::<Preview>(Method::POST, &format!("{path}/preview"), |request| request.json(&body)).await?.data;
    let [location] = &preview.target_locations[..] else { bail!("a review has one location") };
    call.admit_write(&input.idempotency_key, input.review_id.get(), location.id).await?;
    let body = json!({"input": input, "operation_id": ulid::Ulid::generate().to_string()});
    let reply = call.backend::<Reply>(Method::POST, &path, |request| request.json(&body)).await?.data;
    call.finish(reply, 1, json!({})).await
}
