//! Keeps secrets and personal data out of the trail.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::schema::{Kind, Shape, is_credential};

const MASK: &str = "***";

/// A copy without credentials, the signatures of URLs, and whatever `shape` marks personal.
pub fn masked(value: &Value, shape: Option<&Shape>) -> Value {
    match value {
        Value::Null => Value::Null,
        _ if shape.is_some_and(|shape| shape.personal) => MASK.into(),
        Value::Object(object) => {
            let field = |(key, value): (&String, &Value)| {
                let field = shape.and_then(|shape| shape.properties.get(key));
                (key.clone(), if is_credential(key) { MASK.into() } else { masked(value, field) })
            };
            Value::Object(object.iter().map(field).collect())
        }
        Value::Array(items) => {
            items.iter().map(|item| masked(item, shape.and_then(|shape| shape.items.as_deref()))).collect()
        }
        // Broken JSON in place of an object could hold any of its fields.
        Value::String(_) if shape.is_some_and(|shape| shape.kind() == Kind::Object) => MASK.into(),
        Value::String(text) if text.contains("://") => without_url_secrets(text).into(),
        scalar => scalar.clone(),
    }
}

/// Signatures go by too many names to tell them from other parameters, so the whole query goes, as does a password.
fn without_url_secrets(text: &str) -> String {
    static URL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u:https?)://(?:([!-~&&[^/?#]]*)@)?([^\s?#]*)(\?[!-~]+)?").expect("a valid pattern")
    });
    let mask = |url: &regex::Captures| {
        let scheme = url[0].split_once("://").map_or("", |(scheme, _)| scheme);
        let user = url.get(1).map_or("", |_| "***@");
        let query = url.get(3).map_or("", |_| "?***");
        format!("{scheme}://{user}{}{query}", &url[2])
    };
    URL.replace_all(text, mask).into_owned()
}
