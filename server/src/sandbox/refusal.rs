//! The ways in which a request fails, each answered as Laravel would.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::contract::ErrorCode;

pub type Answer<T = Value> = Result<T, Refusal>;

#[derive(Debug)]
pub enum Refusal {
    /// An error of the contract. It promises that nothing was written.
    Coded {
        code: ErrorCode,
        message: Option<String>,
        details: Value,
    },
    /// Laravel's own validation error.
    Invalid {
        path: String,
        message: String,
    },
    Unauthenticated,
    Internal(anyhow::Error),
}

impl Refusal {
    pub fn new(code: ErrorCode, details: Value) -> Self {
        Self::Coded { code, message: None, details }
    }

    pub fn saying(code: ErrorCode, message: String, details: Value) -> Self {
        Self::Coded { code, message: Some(message), details }
    }

    pub fn invalid(path: &str, message: impl ToString) -> Self {
        Self::Invalid { path: path.into(), message: message.to_string() }
    }

    /// An object that does not exist, or that is out of reach: the two are not told apart.
    pub fn not_found(field: &str, id: impl Into<Value>) -> Self {
        Self::new(ErrorCode::NotFound, json!({field: id.into()}))
    }

    /// For code outside a request, where any refusal is an internal error.
    pub fn into_error(self) -> anyhow::Error {
        match self {
            Self::Internal(error) => error,
            other => anyhow::anyhow!("{other:?}"),
        }
    }
}

impl From<ErrorCode> for Refusal {
    fn from(code: ErrorCode) -> Self {
        Self::new(code, json!({}))
    }
}

macro_rules! internal_errors {
    ($($error:ty),*) => {$(
        impl From<$error> for Refusal {
            fn from(error: $error) -> Self {
                Self::Internal(error.into())
            }
        }
    )*};
}

internal_errors!(anyhow::Error, askama::Error, jiff::Error, rusqlite::Error, serde_json::Error, tokio::task::JoinError);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let (status, body) = match self {
            Self::Coded { code, message, details } => {
                let status = code.status().and_then(|status| StatusCode::from_u16(status).ok());
                let mut body = json!({"error_code": code.name(), "details": details});
                if let Some(message) = message {
                    body["message"] = message.into();
                }
                (status.unwrap_or(StatusCode::BAD_REQUEST), body)
            }
            Self::Invalid { path, message } => {
                (StatusCode::UNPROCESSABLE_ENTITY, json!({"message": message, "errors": {path: [message]}}))
            }
            Self::Unauthenticated => (StatusCode::UNAUTHORIZED, json!({"message": "Unauthenticated."})),
            Self::Internal(error) => {
                tracing::error!(error = format!("{error:#}"), "the sandbox failed");
                (StatusCode::INTERNAL_SERVER_ERROR, json!({"message": "Server Error"}))
            }
        };
        (status, Json(body)).into_response()
    }
}
