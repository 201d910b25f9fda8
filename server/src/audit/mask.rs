//! Keeps secrets and personal data out of the trail, and the secrets of URLs out of the log.
//!
//! Signature parameters have too many names to recognise, so a URL loses its whole query, its fragment and its
//! password. No URL parser helps here: the URLs that matter most are the ones that were refused as malformed.

use std::io::{self, Write};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::schema::{Format, Shape, ValueKind, is_credential};

const MASK: &str = "***";

/// A copy without credentials, the secrets of URL fields, and whatever `shape` marks personal.
pub fn masked(value: &Value, shape: Option<&Shape>) -> Value {
    let element = shape.map(Shape::element);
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
        Value::Array(items) => items.iter().map(|item| masked(item, element)).collect(),
        // Broken JSON in place of an object could hold any of its fields.
        Value::String(_) if element.is_some_and(|shape| shape.kind() == ValueKind::Object) => MASK.into(),
        Value::String(url) if element.is_some_and(|shape| shape.format == Some(Format::Uri)) => masked_url(url).into(),
        scalar => scalar.clone(),
    }
}

/// All of this text was meant as one URL, so nothing after the start of its query is kept.
fn masked_url(url: &str) -> String {
    static QUERY: LazyLock<Regex> = LazyLock::new(|| compile("(?s)([?？#＃&＆;]|(?i:%3F|%EF%BC%9F)).*"));
    static BARE_PASSWORD: LazyLock<Regex> = LazyLock::new(|| compile("^[^/]*@"));
    let url = without_url_secrets(url);
    BARE_PASSWORD.replace(&QUERY.replace(&url, "${1}***"), "***@").into_owned()
}

/// Masks JSON log lines on their way out. Each write must be whole lines.
pub struct MaskedLines<W>(pub W);

impl<W: Write> Write for MaskedLines<W> {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        self.0.write_all(json_without_url_secrets(String::from_utf8_lossy(lines).into_owned()).as_bytes())?;
        Ok(lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Masks the URLs anywhere in an event or a log line, keys included, whichever code made it.
pub(super) fn json_without_url_secrets(json: String) -> String {
    // Every secret follows one of these signs, or a colon after a slash. Most events have only a plain client id.
    static SIGN: LazyLock<Regex> = LazyLock::new(|| compile(r#"[?？#＃&＆;@＠%]|u0026|[/／](?:[^\s/"\\]|\\.)*:"#));
    if !SIGN.is_match(&json) {
        return json;
    }
    // Each string is masked alone, so that a mask cannot run past its closing quote.
    static STRING: LazyLock<Regex> = LazyLock::new(|| compile(r#""(?:[^"\\]|\\.)*""#));
    let mask = |quoted: &regex::Captures| {
        if !SIGN.is_match(&quoted[0]) {
            return quoted[0].to_owned();
        }
        let text: String = serde_json::from_str(&quoted[0]).unwrap_or_else(|_| MASK.to_owned());
        Value::from(without_url_secrets(&text)).to_string()
    };
    STRING.replace_all(&json, mask).into_owned()
}

/// Masks URLs in free text, where a URL may contain a space or have no scheme.
fn without_url_secrets(text: &str) -> String {
    const SLASHES: &str = r"(?:[:：](?:\\?[/／]){1,3}|^//|%3[Aa]%2[Ff]%2[Ff])";
    const REST: &str = r"[^\s。、」』）]*";
    static PASSWORD: LazyLock<Regex> = LazyLock::new(|| {
        // What follows a colon is a password unless it is a port. It may hold anything, and may have been cut short.
        let password = r"[^\s/:@\[?#]*:[0-9]*[!-~&&[^0-9/?#,.)]](?:\S*[@＠]|[^/\n]*@|[^\s/]*)";
        compile(&format!(r"({SLASHES})(?:[^\s/?#]*(?:[@＠]|%40)|{password})"))
    });
    static START: LazyLock<Regex> = LazyLock::new(|| compile(SLASHES));
    static QUERY: LazyLock<Regex> = LazyLock::new(|| compile(&format!(r"(\?|%3[Ff]|{SLASHES}[^\s?#]*#)[!-~]{REST}")));
    static PARAMETER: LazyLock<Regex> = LazyLock::new(|| {
        let name = r"[0-9A-Za-z０-９Ａ-Ｚａ-ｚ_.%\[\]＿－-]+";
        compile(&format!(r"([?？#＃&＆;]|%3[Ff]|%26|\\u0026){name}(?:[=＝]|%3[Dd]){REST}"))
    });
    let mut text = PASSWORD.replace_all(text, "${1}***@").into_owned();
    if let Some(start) = START.find(&text).map(|found| found.start()) {
        text = [&text[..start], &QUERY.replace_all(&text[start..], "${1}***")].concat();
    }
    PARAMETER.replace_all(&text, "${1}***").into_owned()
}

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}
