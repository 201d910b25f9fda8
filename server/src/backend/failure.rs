//! What a failed request to Mappy means. Only the contract's errors and validation messages are relayed: any other
//! text may be a stack trace or SQL.

use std::time::Duration;

use jiff::Timestamp;
use reqwest::StatusCode;
use reqwest::header::{HeaderMap, RETRY_AFTER};
use serde_json::Value;

use crate::contract::{ErrorCode, Fault, ToolError};
use crate::schema::{is_credential, join_path};

const MAX_ERROR_BYTES: usize = 64 << 10;
const MAX_REASON_BYTES: usize = 1_000;
const MAX_FAULTS: usize = 50;

/// What became of an operation, as far as one request shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// The request never left, or Mappy refused it.
    NotRun,
    /// Mappy refused it, because its objects have changed since the preview.
    Stale,
    /// Mappy has closed its id for good.
    Closed,
    Unknown,
    Ran,
}

/// Why a request failed, and so whether Mappy may have acted on it.
pub enum Failure {
    /// It never left, or Mappy said that it did nothing.
    NotRun(ToolError),
    /// No connection: it never left, and trying again may help.
    Unreachable,
    /// A timeout, a lost connection or a bare 5xx.
    InDoubt(ToolError),
    /// A success whose body is over the limit.
    TooLarge,
}

impl Failure {
    pub fn fate(&self) -> Fate {
        match self {
            Self::NotRun(error) => match error.code {
                ErrorCode::InProgress | ErrorCode::OutcomeUnknown => Fate::Unknown,
                ErrorCode::PreviewStale => Fate::Stale,
                ErrorCode::OperationClosed => Fate::Closed,
                _ => Fate::NotRun,
            },
            Self::Unreachable => Fate::NotRun,
            Self::InDoubt(_) => Fate::Unknown,
            Self::TooLarge => Fate::Ran,
        }
    }

    /// Whether Mappy itself is failing, as opposed to refusing this request.
    pub fn is_outage(&self) -> bool {
        matches!(self, Self::Unreachable | Self::InDoubt(_))
    }

    /// Whether an immediate second try may do better. If Mappy named a wait, the client gets that instead.
    pub fn is_transient(&self) -> bool {
        self.is_outage() && !matches!(self, Self::InDoubt(error) if error.retry_after_seconds().is_some())
    }

    pub fn needs_an_operator(&self) -> bool {
        let misconfigured = [ErrorCode::BackendMisconfigured, ErrorCode::NotImplemented];
        self.is_outage() || matches!(self, Self::NotRun(error) if misconfigured.contains(&error.code))
    }
}

impl From<Failure> for ToolError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::NotRun(error) | Failure::InDoubt(error) => error,
            Failure::Unreachable => ErrorCode::BackendUnavailable.into(),
            Failure::TooLarge => ErrorCode::ResultTooLarge.into(),
        }
    }
}

pub fn interpret(status: StatusCode, headers: &HeaderMap, body: &[u8]) -> Failure {
    let readable = body.get(..MAX_ERROR_BYTES).unwrap_or(body);
    let body: Value = serde_json::from_slice(readable).unwrap_or_default();
    let waited = |error: ToolError| match retry_after(headers) {
        Some(wait) => error.retry_after(wait),
        None if error.code == ErrorCode::RateLimited && error.retry_after_seconds().is_none() => {
            error.retry_after(Duration::from_secs(60))
        }
        None => error,
    };
    let bare = |code: ErrorCode| waited(code.with("backend_status", status.as_u16()));
    match (status.as_u16(), contract_error(status, &body)) {
        // Our assertion was refused, which is no reason for the client to sign in again.
        (401, _) => Failure::NotRun(bare(ErrorCode::BackendMisconfigured)),
        (_, Some(error)) => Failure::NotRun(waited(error)),
        (422, _) if body["errors"].is_object() => {
            Failure::NotRun(ErrorCode::InvalidArguments.because(faults(&body["errors"])))
        }
        // A missing record would come with an error code, so the route itself is missing.
        (404 | 405, _) => Failure::NotRun(bare(ErrorCode::NotImplemented)),
        (429, _) => Failure::NotRun(bare(ErrorCode::RateLimited)),
        (502 | 503, _) => Failure::InDoubt(bare(ErrorCode::BackendUnavailable)),
        (408 | 504, _) => Failure::InDoubt(bare(ErrorCode::BackendTimeout)),
        (500.., _) => Failure::InDoubt(bare(ErrorCode::BackendError)),
        // A controller can redirect after it has written.
        _ if status.is_redirection() => Failure::InDoubt(bare(ErrorCode::BackendMisconfigured)),
        _ => Failure::NotRun(bare(ErrorCode::BackendMisconfigured)),
    }
}

fn contract_error(status: StatusCode, body: &Value) -> Option<ToolError> {
    let name = body["error_code"].as_str()?;
    let is_a_code =
        (1..=64).contains(&name.len()) && name.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
    let mut error = match ErrorCode::from_name(name) {
        Some(code) if code.status().is_some() => ToolError::from(code),
        None if is_a_code && status.is_client_error() => {
            ToolError { foreign_code: Some(name.into()), ..ErrorCode::BackendError.into() }
        }
        _ => return None,
    };
    if let Value::Object(details) = without_credentials(&body["details"]) {
        *error.details = details;
    }
    // Mappy's reason is dropped if it only repeats the catalog's message.
    let repeats_ours =
        |reason: &str| reason.contains(error.code.message().ja) || reason.contains(error.code.message().en);
    Some(match body["message"].as_str().filter(|reason| !reason.is_empty() && !repeats_ours(reason)) {
        Some(reason) => error.with("reason", shortened(reason)),
        None => error,
    })
}

fn without_credentials(value: &Value) -> Value {
    match value {
        Value::Object(object) => {
            let safe = object.iter().filter(|(key, _)| !is_credential(key));
            Value::Object(safe.map(|(key, value)| (key.clone(), without_credentials(value))).collect())
        }
        Value::Array(items) => items.iter().map(without_credentials).collect(),
        scalar => scalar.clone(),
    }
}

fn faults(errors: &Value) -> Vec<Fault> {
    let fault = |(key, messages): (&String, &Value)| {
        let message = shortened(messages[0].as_str().unwrap_or_default());
        Fault::new(join_path(key.strip_prefix("input.").unwrap_or(key).split('.')), message, message)
    };
    errors.as_object().into_iter().flatten().take(MAX_FAULTS).map(fault).collect()
}

fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_REASON_BYTES)]
}

/// Seconds, or an HTTP date.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(RETRY_AFTER)?.to_str().ok()?;
    text.parse::<u32>().ok().map(|seconds| Duration::from_secs(seconds.into())).or_else(|| {
        let until = jiff::fmt::rfc2822::parse(text).ok()?.timestamp();
        Some(Timestamp::now().duration_until(until).try_into().unwrap_or_default())
    })
}
