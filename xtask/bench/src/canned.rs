//! A backend with fixed answers. It checks each request's signature.

use std::sync::Arc;

use anyhow::Result;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::IntoResponse;
use axum::serve::ListenerExt;
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::{BACKEND_SECRET, Bench};

const SENTENCES: [&str; 6] = [
    "スタッフの方がとても親切で、丁寧に説明してくれました。",
    "予約していたのに30分ほど待ちました。\n",
    "駅から近く、店内も清潔で\"また来たい\"と思えるお店です。",
    "カット/カラーで8,800円でした。",
    "仕上がりに大満足です😊",
    "Friendly staff, and they speak English. ",
];
const RAW_BYTES: usize = 900_000;

/// The `data` that each workload must come back with.
pub struct Data {
    pub small: Value,
    pub page: Value,
    pub large: Value,
    pub list: Value,
}

fn prose(seed: usize, sentences: usize) -> String {
    (0..sentences).map(|index| SENTENCES[(seed * 5 + index) % SENTENCES.len()]).collect()
}

fn review(id: usize) -> Value {
    let time = format!("2026-12-{:02}T{:02}:{:02}:00+09:00", 1 + id % 28, id % 24, id * 7 % 60);
    json!({
        "id": 12_000 + id, "location_id": 1 + id % 120, "location_title": "ヘアサロン こもれび 渋谷店",
        "reviewer_name": "山田 太郎", "rating": 1 + id % 5, "comment": prose(id, 2 + id % 4),
        "reply_comment": id.is_multiple_of(2).then(|| prose(id + 1, 1)), "create_time": time, "update_time": time,
    })
}

fn location() -> Value {
    let days = ["MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"];
    json!({
        "id": 1, "name": "locations/8802235673275682965", "title": "ヘアサロン こもれび 渋谷店",
        "address": "東京都渋谷区神南1-2-3", "store_code": "SHIBUYA001", "primary_category": "美容室",
        "categories": ["美容室", "ヘアサロン"], "phone_numbers": ["03-0000-0001"],
        "website_uri": "https://salon.example.com/shibuya", "description": prose(0, 2),
        "regular_hours": {"periods": days.map(|day| json!({"day": day, "open": "10:00", "close": "20:00"}))},
        "special_hours": [{"date": "2027-01-01", "closed": true, "open": null, "close": null}],
        "latlng": {"latitude": 35.66, "longitude": 139.7}, "data_source": "places_api_app",
    })
}

/// Service items in the shape of Google's, to this many bytes of plain JSON.
fn raw(bytes: usize) -> Value {
    let item = |id: usize| {
        json!({
            "freeFormServiceItem": {
                "category": "categories/gcid:beauty_salon",
                "label": {"displayName": format!("メニュー{id}"), "description": prose(id, 3), "languageCode": "ja"},
            },
            "price": {"currencyCode": "JPY", "units": 3_000 + id % 50 * 100},
            "isOffered": !id.is_multiple_of(7),
        })
    };
    let mut size = 0;
    let items = (0..).map(item).take_while(|item| {
        size += item.to_string().len() + 1;
        size <= bytes
    });
    json!({"serviceItems": Vec::from_iter(items)})
}

pub fn reply(review_id: usize, text: &str) -> Value {
    json!({"review_id": review_id, "reply_comment": text, "reply_at": "2026-12-25T10:00:01+09:00", "previous_reply": null})
}

impl Data {
    pub fn new(bench: &Bench) -> Self {
        let scale = usize::from(bench.options.scale);
        let mut large = location();
        large["id"] = 2.into();
        large["raw"] = raw(RAW_BYTES * scale.min(5));
        Self {
            small: location(),
            page: json!({"reviews": Vec::from_iter((0..50 * scale).map(review)), "total": 1_234}),
            large,
            list: bench.tools.iter().map(|tool| tool.listing.clone()).collect(),
        }
    }
}

pub fn encode(answer: &Value) -> Bytes {
    answer.to_string().into()
}

struct Backend {
    answers: [(&'static str, Bytes); 5],
    key: DecodingKey,
    validation: Validation,
}

/// Gives its URL.
pub async fn start(data: &Data) -> Result<String> {
    let mut validation = Validation::new(Algorithm::HS256);
    validation.set_audience(&["mappy-api"]);
    let answers = [
        ("/api/mcp/locations/1", encode(&json!({"data": data.small}))),
        ("/api/mcp/locations/2", encode(&json!({"data": data.large}))),
        ("/api/mcp/reviews", encode(&json!({"data": data.page, "next_cursor": "WyIyMDI2LTEyLTAxIiwxMjA0OV0"}))),
        ("/api/mcp/audit-events", encode(&json!({"data": {"rejected": []}}))),
        // For the proxy, which has no list of its own.
        ("/tools", encode(&json!({"data": data.list}))),
    ];
    let backend = Backend { answers, key: DecodingKey::from_secret(BACKEND_SECRET.as_bytes())?, validation };
    serve(axum::Router::new().fallback(answer).with_state(Arc::new(backend))).await
}

/// Serves on a free loopback port until the run ends, and gives the URL.
pub async fn serve(routes: axum::Router) -> Result<String> {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    let url = format!("http://{}", listener.local_addr()?);
    tokio::spawn(axum::serve(listener.tap_io(|socket| drop(socket.set_nodelay(true))), routes).into_future());
    Ok(url)
}

async fn answer(
    State(backend): State<Arc<Backend>>,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Result<impl IntoResponse, StatusCode> {
    let token = headers.get("authorization").and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    let verified = jsonwebtoken::decode::<IgnoredAny>(token.unwrap_or_default(), &backend.key, &backend.validation);
    verified.map_err(|_| StatusCode::UNAUTHORIZED)?;
    let fixed = backend.answers.iter().find(|(path, _)| *path == uri.path()).map(|(_, answer)| answer.clone());
    let answer = fixed.or_else(|| echo_reply(uri.path(), &body)).ok_or(StatusCode::NOT_FOUND)?;
    Ok(([("content-type", "application/json")], answer))
}

fn echo_reply(path: &str, body: &[u8]) -> Option<Bytes> {
    let (review_id, action) = path.strip_prefix("/api/mcp/reviews/")?.split_once('/')?;
    let (review_id, body): (_, Value) = (review_id.parse().ok()?, serde_json::from_slice(body).ok()?);
    let text = body["input"]["reply"].as_str()?;
    let data = match action {
        "reply" => reply(review_id, text),
        "reply/preview" => reply_preview(review_id, text),
        _ => return None,
    };
    Some(encode(&json!({"data": data})))
}

fn reply_preview(review_id: usize, text: &str) -> Value {
    let after = json!({"review_id": review_id, "rating": 5, "review_excerpt": SENTENCES[0], "reply": text});
    json!({
        "would_execute": true, "account": {"id": 1, "name": "ヘアサロン こもれび 本部"},
        "target_locations": [{"id": 1, "title": "ヘアサロン こもれび 渋谷店"}], "validation_warnings": [],
        "changes": [{"location_ids": [1], "field": "reply", "before": null, "after": after}],
        "objects": [{"key": format!("review:{review_id}"), "state": "q1Yh0cXo3mJ2b8TzK5wLr7Vd"}],
    })
}
