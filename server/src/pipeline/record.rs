//! What a call leaves behind: its audit event, its log line and its metrics.

use std::time::Duration;

use serde_json::{Value, json};

use super::Run;
use crate::audit::{Event, EventKind, OK, masked};
use crate::contract::{ErrorCode, Language, Reply, ToolError};
use crate::schema::{Schema, Shape};
use crate::store;

/// Only the body limit bounds invalid arguments, so larger ones are recorded as their size.
const MAX_INVALID_INPUT_BYTES: usize = 4_096;
/// A larger event would not get past the usual limit of Mappy's web server. Mappy keeps such a write's items itself.
const MAX_INPUT_BYTES: usize = 256 << 10;

pub fn input(arguments: &Value, shape: &Shape, is_valid: bool) -> Value {
    let input = masked(arguments, Some(shape));
    let has_list = input.as_object().is_some_and(|fields| fields.values().any(Value::is_array));
    let max_bytes = if is_valid { MAX_INPUT_BYTES } else { MAX_INVALID_INPUT_BYTES };
    match (has_list || !is_valid).then(|| input.to_string().len()) {
        Some(bytes) if bytes > max_bytes => json!({"bytes": bytes}),
        _ => input,
    }
}

impl Run<'_> {
    pub(super) fn event(&self, kind: EventKind, result: &str) -> Event {
        Event {
            request_id: Some(self.mappy.trace.request_id),
            target_user_id: self.gate.target_user,
            tool: Some(self.tool.name),
            input: self.input.clone(),
            ..self.mappy.app.audit.event(kind, result).by(self.mappy.caller)
        }
    }

    pub(super) async fn record(&self, outcome: &Result<Reply<()>, ToolError>, elapsed: Duration) -> store::Result<()> {
        let app = self.mappy.app;
        let result = outcome.as_ref().map_or_else(ToolError::name, |_| OK);
        app.metrics.call(self.tool.name, outcome.as_ref().err().map(|error| error.code), elapsed);
        let (elapsed_ms, caller) = (elapsed.as_millis() as u64, self.mappy.caller);
        tracing::info!(request_id = %self.mappy.trace.request_id, tool = self.tool.name, principal = %caller.principal, result, elapsed_ms, "call");

        // A write that succeeds has stored this event together with its result.
        if outcome.is_ok() && self.tool.write.is_some() && !self.is_preview {
            return Ok(());
        }
        let mut event = Event { elapsed_ms: Some(elapsed_ms), ..self.event(EventKind::ToolCall, result) };
        match outcome {
            Ok(reply) => event.output = Some(self.output(reply)),
            Err(error) => event.details = details(error),
        }
        if self.gate.was_limited() {
            app.audit.count(Event { kind: EventKind::RateLimited, ..event }).await;
            return Ok(());
        }
        app.audit.record(&event).await
    }

    fn output(&self, reply: &Reply<()>) -> Value {
        if !self.mappy.app.settings.audit_reads {
            return json!({"bytes": reply.json.len(), "rows": reply.rows});
        }
        let output: Value = serde_json::from_str(&reply.json).unwrap_or_default();
        if self.is_preview { without_changes(output) } else { masked(&output, Some(&Schema::of(self.tool).output)) }
    }
}

fn details(error: &ToolError) -> Option<Value> {
    let mut details = error.details_in(Language::En);
    // The earlier result may hold personal fields that cannot be masked here, and it has its own event.
    details.as_object_mut()?.shift_remove("earlier_result");
    match error.code {
        ErrorCode::ConfirmationRequired => Some(without_changes(details)),
        ErrorCode::ApprovalPending => None,
        _ => Some(masked(&details, None)).filter(|details| *details != json!({})),
    }
}

/// A preview's changes are free-form, so the catalog cannot say which parts of them are personal.
fn without_changes(preview: Value) -> Value {
    json!({"would_execute": preview["would_execute"], "target_locations": preview["target_locations"]})
}
