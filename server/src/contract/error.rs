//! A failed tool call, as the model reads it.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::{ErrorCode, Language};

const RETRY_AFTER: &str = "retry_after_seconds";

#[derive(Clone, Debug, PartialEq)]
pub struct ToolError {
    pub code: ErrorCode,
    /// A code of Mappy's that the catalog lacks. The client gets it in place of `code`.
    pub foreign_code: Option<Box<str>>,
    pub details: Box<Map<String, Value>>,
    pub faults: Vec<Fault>,
}

/// What is wrong with one field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub path: String,
    pub ja: String,
    pub en: String,
}

impl Fault {
    pub fn new(path: impl ToString, ja: impl Into<String>, en: impl Into<String>) -> Self {
        Self { path: path.to_string(), ja: ja.into(), en: en.into() }
    }
}

impl From<ErrorCode> for ToolError {
    fn from(code: ErrorCode) -> Self {
        Self { code, foreign_code: None, details: Box::default(), faults: Vec::new() }
    }
}

impl From<Fault> for ToolError {
    fn from(fault: Fault) -> Self {
        ErrorCode::InvalidArguments.because(vec![fault])
    }
}

impl ErrorCode {
    pub fn with(self, key: &str, value: impl Into<Value>) -> ToolError {
        ToolError::from(self).with(key, value)
    }

    pub fn because(self, faults: Vec<Fault>) -> ToolError {
        ToolError { faults, ..self.into() }
    }

    pub fn retry_after(self, wait: Duration) -> ToolError {
        ToolError::from(self).retry_after(wait)
    }
}

impl ToolError {
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.details.insert(key.to_owned(), value.into());
        self
    }

    /// Rounds up, so that a client that waits this long is let in.
    pub fn retry_after(self, wait: Duration) -> Self {
        self.with(RETRY_AFTER, (wait.as_secs_f64().ceil() as u64).max(1))
    }

    pub fn retry_after_seconds(&self) -> Option<u64> {
        self.details.get(RETRY_AFTER)?.as_u64()
    }

    pub fn name(&self) -> &str {
        self.foreign_code.as_deref().unwrap_or(self.code.name())
    }

    pub fn is_retryable(&self) -> bool {
        self.foreign_code.is_none() && self.code.retryable()
    }

    pub fn details_in(&self, language: Language) -> Value {
        let mut details = (*self.details).clone();
        if !self.faults.is_empty() {
            let fault = |fault: &Fault| json!({"path": fault.path, "message": language.choose(&fault.ja, &fault.en)});
            details.insert("faults".to_owned(), self.faults.iter().map(fault).collect());
        }
        details.into()
    }

    pub fn to_json(&self, language: Language, request_id: &str) -> Value {
        let ja = "Mappy がこの操作を拒否しました。理由は details をご確認ください。";
        let message = match self.foreign_code {
            None => language.say(self.code.message()),
            Some(_) => language.choose(ja, "Mappy refused this call; details has its reason."),
        };
        json!({
            "error_code": self.name(),
            "message": message,
            "details": self.details_in(language),
            "request_id": request_id,
            "retryable": self.is_retryable(),
        })
    }
}

impl std::fmt::Display for ToolError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} {}", self.name(), self.details_in(Language::En))
    }
}

impl std::error::Error for ToolError {}
