//! An MCP client that holds every result to the schema that the server advertises, and to its generated type.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use jsonschema::Validator;
use mappy_mcp::contract::{Endpoint, Preview, ToolId};
use mappy_mcp::identity::Caller;
use mappy_mcp::oauth::access::AccessTokens;
use reqwest::header::HeaderMap;
use reqwest::{RequestBuilder, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Follows no redirect.
pub fn http() -> reqwest::Client {
    mappy_mcp::backend::client_for("http:").build().unwrap()
}

#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub caller: Caller,
    tokens: Arc<AccessTokens>,
    http: reqwest::Client,
}

#[derive(Debug)]
pub struct Response {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub text: String,
    /// Null unless the body is JSON.
    pub json: Value,
}

#[derive(Debug)]
pub struct Called {
    pub response: Response,
    pub is_error: bool,
    /// `{data, meta}`, or the error.
    pub body: Value,
    /// The size of the text that the model reads.
    pub bytes: usize,
}

impl Response {
    pub async fn of(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let (status, headers) = (response.status(), response.headers().clone());
        let text = response.text().await.unwrap();
        Self { status, headers, json: serde_json::from_str(&text).unwrap_or_default(), text }
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

impl Called {
    /// `OK`, or the error's code.
    pub fn code(&self) -> &str {
        self.body["error_code"].as_str().unwrap_or("OK")
    }
}

impl Client {
    pub fn new(origin: &str, tokens: AccessTokens, caller: Caller) -> Self {
        Self { url: format!("{origin}/mcp"), caller, tokens: Arc::new(tokens), http: http() }
    }

    /// A fresh one each time, as a client that refreshes would have, so a test may move the clock by hours.
    pub fn token(&self) -> String {
        self.tokens.issue(&self.caller)
    }

    /// A POST with the token, to which a test adds what it likes.
    pub fn post(&self) -> RequestBuilder {
        self.http.post(&self.url).bearer_auth(self.token()).header("content-type", "application/json")
    }

    pub async fn rpc(&self, method: &str, params: Value) -> Response {
        Response::of(self.post().json(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))).await
    }

    pub async fn call(&self, tool: &str, arguments: Value) -> Called {
        self.call_raw(tool, &arguments.to_string()).await
    }

    pub async fn call_raw(&self, tool: &str, arguments: &str) -> Called {
        let body = format!(
            r#"{{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{{"name":"{tool}","arguments":{arguments}}}}}"#
        );
        let response = Response::of(self.post().body(body)).await;
        let result = &response.json["result"];
        let text =
            result["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{tool} gave no result: {response:?}"));
        let (is_error, bytes, body) =
            (result["isError"] == true, text.len(), serde_json::from_str::<Value>(text).unwrap());
        if is_error {
            assert!(result.get("structuredContent").is_none(), "an error is text only");
        } else {
            assert_eq!(result["structuredContent"], body, "both forms of a result are the same");
            let faults: Vec<String> = output_schema(tool)
                .iter_errors(&body)
                .map(|error| format!("{}: {error}", error.instance_path()))
                .collect();
            assert!(faults.is_empty(), "{tool} broke its output schema: {faults:?}");
            let parsed = match &body["data"] {
                preview if preview.get("would_execute").is_some() => Preview::deserialize(preview).map(drop),
                // Rows that `fields` has cut are not the generated type, and are held to the advertised schema alone.
                _ if serde_json::from_str::<Value>(arguments).is_ok_and(|given| !given["fields"].is_null()) => Ok(()),
                data => ToolId::from_name(tool).unwrap().check_output(data),
            };
            parsed.unwrap_or_else(|error| panic!("{tool} does not fit its generated type: {error}"));
        }
        Called { response, is_error, body, bytes }
    }

    /// `{data, meta}` of a call that must succeed.
    pub async fn ok(&self, tool: &str, arguments: Value) -> Value {
        let called = self.call(tool, arguments.clone()).await;
        assert!(!called.is_error, "{tool} {arguments} failed: {}", called.body);
        called.body
    }

    pub async fn data(&self, tool: &str, arguments: Value) -> Value {
        self.ok(tool, arguments).await["data"].take()
    }

    /// The `data` of the tool whose input is `I`, as its generated type. Not for a tool whose handler reshapes it.
    pub async fn ask<I: Endpoint<Answer: DeserializeOwned>>(&self, arguments: Value) -> I::Answer {
        serde_json::from_value(self.data(I::TOOL.tool().wire_name, arguments).await).unwrap()
    }

    /// The error of a call that must fail with this code.
    pub async fn fails(&self, tool: &str, arguments: Value, code: &str) -> Value {
        let called = self.call(tool, arguments.clone()).await;
        assert_eq!(called.code(), code, "{tool} {arguments} gave {}", called.body);
        called.body
    }

    /// The rows of `list` from every page.
    pub async fn all_rows(&self, tool: &str, mut arguments: Value, list: &str) -> Vec<Value> {
        let mut rows = Vec::new();
        loop {
            let page = self.ok(tool, arguments.clone()).await;
            rows.extend(page["data"][list].as_array().unwrap().iter().cloned());
            match &page["meta"]["next_cursor"] {
                Value::Null => return rows,
                cursor => arguments["cursor"] = cursor.clone(),
            }
        }
    }
}

fn output_schema(tool: &str) -> Arc<Validator> {
    static COMPILED: LazyLock<Mutex<HashMap<ToolId, Arc<Validator>>>> = LazyLock::new(Mutex::default);
    let id = ToolId::from_name(tool).unwrap();
    let compile = || {
        let listing: Value = serde_json::from_str(id.tool().listing.both).unwrap();
        Arc::new(jsonschema::options().should_validate_formats(true).build(&listing["outputSchema"]).unwrap())
    };
    COMPILED.lock().unwrap().entry(id).or_insert_with(compile).clone()
}
