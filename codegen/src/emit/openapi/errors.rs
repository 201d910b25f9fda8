//! The failures of each operation by status. Operations that can send the same codes share a response.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{component, content};
use crate::model::{Catalog, Tool};

const UNPROCESSABLE: u16 = 422;

pub struct Responses<'a> {
    catalog: &'a Catalog,
    shared: BTreeMap<String, Value>,
}

impl<'a> Responses<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Responses { catalog, shared: BTreeMap::new() }
    }

    /// An operation's `responses`.
    pub fn of(&mut self, tool: &Tool, success: Value) -> Value {
        let mut by_status = BTreeMap::from([(UNPROCESSABLE, vec![])]);
        // No client ever sees this one, so no tool lists it.
        let is_sent = |code: &String| tool.errors.contains(code) || (tool.is_write() && code == "OPERATION_CLOSED");
        for (code, error) in self.catalog.errors.iter().filter(|(code, _)| is_sent(code)) {
            error.status.into_iter().for_each(|status| by_status.entry(status).or_default().push(code.as_str()));
        }
        let mut responses = json!({"200": success, "401": reference("BadAssertion")});
        for (status, codes) in by_status {
            responses[status.to_string()] = self.share(status, &codes);
        }
        responses
    }

    pub fn into_components(self) -> BTreeMap<String, Value> {
        self.shared
    }

    fn share(&mut self, status: u16, codes: &[&str]) -> Value {
        if codes.is_empty() {
            return reference("Invalid");
        }
        let name = codes.join(".");
        self.shared.entry(name.clone()).or_insert_with(|| {
            let mut schema = component("Error");
            schema["properties"] = json!({"error_code": {"enum": codes}});
            if status == UNPROCESSABLE {
                schema = json!({"anyOf": [schema, component("ValidationErrors")]});
            }
            json!({"description": codes.join(", "), "content": content(schema)})
        });
        reference(&name)
    }
}

fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/responses/{name}")})
}
