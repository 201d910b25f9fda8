//! JSON-RPC messages. Requests are read without copying, and results are put together from ready-made JSON.

use std::borrow::Cow;

use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Value, json};

pub const PARSE_ERROR: i32 = -32700;
pub const INVALID_REQUEST: i32 = -32600;
pub const METHOD_NOT_FOUND: i32 = -32601;
pub const INVALID_PARAMS: i32 = -32602;
pub const HEADER_MISMATCH: i32 = -32020;
pub const UNSUPPORTED_VERSION: i32 = -32022;
/// MCP keeps JSON-RPC's server range for itself, so our own code is outside it.
pub const TOO_MANY_REQUESTS: i32 = 429;

const MAX_BATCH_SIZE: usize = 20;

pub enum Body<'a> {
    One(&'a str),
    Batch(Vec<&'a RawValue>),
}

pub enum Message<'a> {
    Request(RpcRequest<'a>),
    /// A notification, or a client's response. Neither needs a response from a server that has only tools and prompts.
    Unanswered,
}

pub struct RpcRequest<'a> {
    /// As the client wrote it.
    pub id: &'a str,
    pub method: Cow<'a, str>,
    pub params: Params<'a>,
}

/// Every parameter that any of our methods reads.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub struct Params<'a> {
    pub name: Option<String>,
    #[serde(borrow)]
    pub arguments: Option<&'a RawValue>,
    #[serde(rename = "protocolVersion")]
    pub protocol_version: Option<String>,
    #[serde(rename = "_meta", borrow)]
    pub meta: Option<Meta<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub struct Meta<'a> {
    #[serde(rename = "io.modelcontextprotocol/protocolVersion")]
    pub version: Option<String>,
    #[serde(rename = "io.modelcontextprotocol/clientCapabilities", borrow)]
    pub capabilities: Option<&'a RawValue>,
    pub traceparent: Option<String>,
}

#[derive(Deserialize)]
struct Envelope<'a> {
    #[serde(borrow)]
    jsonrpc: Option<&'a RawValue>,
    #[serde(default, borrow, deserialize_with = "keep_null")]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    method: Option<&'a RawValue>,
    #[serde(borrow)]
    params: Option<&'a RawValue>,
    #[serde(default, borrow, deserialize_with = "keep_null")]
    result: Option<&'a RawValue>,
    #[serde(borrow)]
    error: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

fn keep_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

impl<'a> Body<'a> {
    pub fn split(bytes: &'a [u8]) -> Result<Self, RpcResponse> {
        let text =
            str::from_utf8(bytes).map_err(|_| Error::unparsable("the body is not UTF-8").answer(None))?.trim_ascii();
        if !text.starts_with('[') {
            return Ok(Self::One(text));
        }
        let batch: Vec<&RawValue> =
            serde_json::from_str(text).map_err(|error| Error::unparsable(error).answer(None))?;
        if !(1..=MAX_BATCH_SIZE).contains(&batch.len()) {
            return Err(Error::invalid(format!("a batch has 1 to {MAX_BATCH_SIZE} messages")).answer(None));
        }
        Ok(Self::Batch(batch))
    }
}

impl<'a> Message<'a> {
    pub fn parse(text: &'a str) -> Result<Self, RpcResponse> {
        let unreadable =
            |error: serde_json::Error| if error.is_data() { Error::invalid(error) } else { Error::unparsable(error) };
        if !text.starts_with('{') {
            let error = serde_json::from_str::<&RawValue>(text)
                .map_or_else(unreadable, |_| Error::invalid("a message is an object"));
            return Err(error.answer(None));
        }
        let envelope: Envelope = serde_json::from_str(text).map_err(|error| unreadable(error).answer(None))?;
        let given_id = envelope.id.map(RawValue::get);
        let id =
            given_id.filter(|id| id.starts_with(|first: char| first == '"' || first == '-' || first.is_ascii_digit()));
        let invalid = |why| Err(Error::invalid(why).answer(id));
        if envelope.jsonrpc.map(RawValue::get) != Some("\"2.0\"") {
            return invalid("jsonrpc must be \"2.0\"");
        }
        let (Text(method), id) = match (envelope.method.map(|method| serde_json::from_str(method.get())), id) {
            (None, _) if envelope.result.is_some() || envelope.error.is_some() => return Ok(Self::Unanswered),
            (None | Some(Err(_)), _) => return invalid("method must be a string"),
            (_, None) if given_id.is_some() => return invalid("id must be a string or a number"),
            (_, None) => return Ok(Self::Unanswered),
            (Some(Ok(method)), Some(id)) => (method, id),
        };
        let params = match envelope.params.map(RawValue::get) {
            None | Some("[]") => Ok(Params::default()),
            Some(params) if params.starts_with('{') => serde_json::from_str(params).map_err(|error| error.to_string()),
            Some(_) => Err("params must be an object".to_owned()),
        };
        let params = params.map_err(|why| {
            Error::new(INVALID_PARAMS, format!("Invalid params: {why}")).bad_request().answer(Some(id))
        })?;
        Ok(Self::Request(RpcRequest { id, method, params }))
    }
}

pub struct Error {
    pub status: StatusCode,
    code: i32,
    message: String,
    data: Option<Value>,
}

impl Error {
    pub fn new(code: i32, mut message: String) -> Self {
        // A message may quote what the client sent.
        message.truncate(message.floor_char_boundary(400));
        Self { status: StatusCode::OK, code, message, data: None }
    }

    pub fn invalid(why: impl std::fmt::Display) -> Self {
        Self::new(INVALID_REQUEST, format!("Invalid request: {why}")).bad_request()
    }

    fn unparsable(why: impl std::fmt::Display) -> Self {
        Self::new(PARSE_ERROR, format!("Parse error: {why}")).bad_request()
    }

    pub fn bad_request(self) -> Self {
        Self { status: StatusCode::BAD_REQUEST, ..self }
    }

    pub fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    pub fn with_data(self, data: Value) -> Self {
        Self { data: Some(data), ..self }
    }

    pub fn answer(self, id: Option<&str>) -> RpcResponse {
        let mut error = json!({"code": self.code, "message": self.message});
        if let Some(data) = self.data {
            error["data"] = data;
        }
        let json = format!(r#"{{"jsonrpc":"2.0","id":{},"error":{error}}}"#, id.unwrap_or("null"));
        RpcResponse { status: self.status, json: json.into_bytes(), headers: Vec::new() }
    }
}

/// A response to one message, with what HTTP says about it.
pub struct RpcResponse {
    pub status: StatusCode,
    /// Empty for a message that is not answered.
    pub json: Vec<u8>,
    pub headers: Vec<(HeaderName, String)>,
}

impl RpcResponse {
    pub fn none() -> Self {
        Self { status: StatusCode::ACCEPTED, json: Vec::new(), headers: Vec::new() }
    }

    /// `members`, joined, are the inside of the result object.
    pub fn result(id: &str, members: &[&str]) -> Self {
        let json =
            [&[r#"{"jsonrpc":"2.0","id":"#, id, r#","result":{"#], members, &["}}"]].concat().concat().into_bytes();
        Self { status: StatusCode::OK, json, headers: Vec::new() }
    }

    pub fn with_header(mut self, name: HeaderName, value: impl ToString) -> Self {
        self.headers.push((name, value.to_string()));
        self
    }
}

impl IntoResponse for RpcResponse {
    fn into_response(self) -> Response {
        let has_body = !self.json.is_empty();
        let mut response = Response::new(self.json.into());
        *response.status_mut() = self.status;
        let headers = response.headers_mut();
        if has_body {
            headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
        }
        headers.extend(
            self.headers.into_iter().filter_map(|(name, value)| Some((name, HeaderValue::try_from(value).ok()?))),
        );
        response
    }
}

/// A request that is turned away before any message is read. Its code is its HTTP status.
pub fn refusal(status: StatusCode, message: &str, retry_after_seconds: Option<u64>) -> Response {
    let answer = Error::new(status.as_u16().into(), message.to_owned()).with_status(status).answer(None);
    retry_after_seconds
        .into_iter()
        .fold(answer, |answer, wait| answer.with_header(header::RETRY_AFTER, wait))
        .into_response()
}

pub fn header_conflict(name: &HeaderName) -> Response {
    let message = format!("The {name} header has more than one value, and they differ. Send one, or check the proxy.");
    Error::new(HEADER_MISMATCH, message).bad_request().answer(None).into_response()
}
