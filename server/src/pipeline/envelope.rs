//! `{data, meta}`.

use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use super::period::Covered;
use crate::contract::Reply;
use crate::identity::RequestId;

/// What the pipeline adds to `meta` along the way.
#[derive(Debug, Default, Serialize)]
pub struct Meta {
    /// A paged tool always has it, and it is null on the last page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_cursor: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<Covered>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ignored_blanks: Vec<String>,
}

#[derive(Serialize)]
struct WholeMeta<'a> {
    request_id: RequestId,
    elapsed_ms: u64,
    #[serde(flatten)]
    gathered: &'a Meta,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    replayed: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    left_out: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notice: Option<String>,
}

impl Meta {
    pub fn wrap(&self, reply: Reply<()>, request_id: RequestId, elapsed: Duration) -> String {
        let elapsed_ms = elapsed.as_millis() as u64;
        let Reply { json: mut envelope, replayed, left_out, notice, .. } = reply;
        let meta = WholeMeta { request_id, elapsed_ms, gathered: self, replayed, left_out, notice };
        let meta = serde_json::to_string(&meta).expect("meta has only string keys");
        envelope.insert_str(0, r#"{"data":"#);
        envelope.extend([r#","meta":"#, &meta, "}"]);
        envelope
    }
}
