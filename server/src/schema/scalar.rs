//! Numbers, booleans and JSON that arrive as text: from a model, from a Japanese keyboard, or from MariaDB.

use std::borrow::Cow;

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::shape::{Shape, ValueKind};

/// Trims, and turns full-width digits and signs into ASCII.
pub fn plain(text: &str) -> Cow<'_, str> {
    let text = text.trim();
    if text.is_ascii() { Cow::Borrowed(text) } else { Cow::Owned(text.nfkc().collect()) }
}

/// Also takes `3.0000`, which is how MariaDB writes a whole DECIMAL.
pub fn integer(text: &str) -> Option<i64> {
    // NFKC would also make `10²` into 102.
    if !text.chars().all(|digit| digit.is_ascii() || digit.is_whitespace() || ('＋'..='９').contains(&digit)) {
        return None;
    }
    let text = plain(text);
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    // `1.000` is one in Japan and a thousand in Vietnam.
    let may_be_thousands = fraction.len() == 3;
    (fraction.bytes().all(|digit| digit == b'0') && !may_be_thousands).then(|| whole.parse().ok())?
}

/// A float is trusted only while it can tell neighbouring integers apart.
pub fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() <= MAX_SAFE_INTEGER as f64).then_some(number as i64)
}

/// JavaScript rounds integers above this.
pub const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

pub fn number(text: &str) -> Option<f64> {
    plain(text).parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn boolean(text: &str) -> Option<bool> {
    match plain(text).to_ascii_lowercase().as_str() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

/// The object or list that a model wrote as JSON text.
pub fn json_in_text(value: &Value, shape: &Shape) -> Option<Value> {
    let is_wanted = match shape.kind() {
        ValueKind::Object => Value::is_object,
        ValueKind::Array => Value::is_array,
        _ => return None,
    };
    serde_json::from_str(value.as_str()?).ok().filter(is_wanted)
}
