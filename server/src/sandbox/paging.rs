//! Keyset paging: a cursor holds the last row's sort keys, so added or deleted rows do not shift a page.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::Value;

use super::db::Db;
use super::refusal::{Answer, Refusal};
use crate::contract::ErrorCode;

const DEFAULT_LIMIT: usize = 50;

/// The direction, and how many sort keys the query selects, as `_1`, `_2` and so on. Together they must be unique.
#[derive(Clone, Copy)]
pub enum Order {
    Ascending(usize),
    Descending(usize),
}

pub struct Paging {
    after: Option<Vec<Value>>,
    limit: usize,
}

pub struct Page {
    pub rows: Vec<Value>,
    pub next_cursor: Option<String>,
}

impl Paging {
    pub fn new(cursor: Option<&str>, limit: Option<i64>, max: usize) -> Answer<Self> {
        let limit = limit.map_or(DEFAULT_LIMIT, |limit| usize::try_from(limit).unwrap_or(0));
        if !(1..=max).contains(&limit) {
            return Err(Refusal::invalid("limit", format!("The limit must be between 1 and {max}.")));
        }
        let after = cursor.map(|cursor| decode(cursor).ok_or(ErrorCode::InvalidCursor)).transpose()?;
        Ok(Self { after, limit })
    }

    pub fn page(&self, db: Db, select: &str, order: Order, params: &Value) -> Answer<Page> {
        let (count, beyond, direction) = match order {
            Order::Ascending(count) => (count, ">", "ASC"),
            Order::Descending(count) => (count, "<", "DESC"),
        };
        let keys: Vec<String> = (1..=count).map(|number| format!("_{number}")).collect();
        let mut params = params.clone();
        params["page_rows"] = (self.limit + 1).into();
        let mut filter = String::new();
        if let Some(after) = &self.after {
            if after.len() != count {
                return Err(ErrorCode::InvalidCursor.into());
            }
            for (key, value) in keys.iter().zip(after) {
                params[key] = value.clone();
            }
            filter = format!("WHERE ({}) {beyond} (:{})", keys.join(", "), keys.join(", :"));
        }
        let sorted = keys.join(&format!(" {direction}, "));
        let sql = format!("SELECT * FROM ({select}) {filter} ORDER BY {sorted} {direction} LIMIT :page_rows");

        let mut rows = db.rows(&sql, &params)?;
        let more = rows.len() > self.limit;
        rows.truncate(self.limit);
        let mut last = Value::Null;
        for row in rows.iter_mut().filter_map(Value::as_object_mut) {
            last = keys.iter().filter_map(|key| row.shift_remove(key)).collect();
        }
        Ok(Page { rows, next_cursor: more.then(|| URL_SAFE_NO_PAD.encode(last.to_string())) })
    }
}

fn decode(cursor: &str) -> Option<Vec<Value>> {
    let keys: Vec<Value> = serde_json::from_slice(&URL_SAFE_NO_PAD.decode(cursor).ok()?).ok()?;
    keys.iter().all(|key| key.is_number() || key.is_string()).then_some(keys)
}
