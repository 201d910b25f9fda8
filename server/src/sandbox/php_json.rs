//! JSON as PHP's `json_encode` writes it: ASCII only, with `\uXXXX` and `\/`.

use std::io::{self, Write};

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::Value;
use serde_json::ser::{Formatter, Serializer};

pub struct Json(pub Value);

impl IntoResponse for Json {
    fn into_response(self) -> Response {
        match encode(&self.0) {
            Ok(body) => ([(header::CONTENT_TYPE, "application/json")], body).into_response(),
            Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        }
    }
}

fn encode(value: &Value) -> serde_json::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    value.serialize(&mut Serializer::with_formatter(&mut bytes, Php))?;
    Ok(bytes)
}

struct Php;

impl Formatter for Php {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        let hex = |unit: u16, shift: u8| b"0123456789abcdef"[usize::from(unit >> shift & 0xf)];
        fragment.encode_utf16().try_for_each(|unit| match u8::try_from(unit) {
            Ok(b'/') => writer.write_all(b"\\/"),
            Ok(byte) if byte.is_ascii() => writer.write_all(&[byte]),
            _ => writer.write_all(&[b'\\', b'u', hex(unit, 12), hex(unit, 8), hex(unit, 4), hex(unit, 0)]),
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn writes_the_bytes_that_php_does() {
        let written = super::encode(&serde_json::json!({"店": "a/é\"\n😀"})).unwrap();
        assert_eq!(String::from_utf8(written).unwrap(), r#"{"\u5e97":"a\/\u00e9\"\n\ud83d\ude00"}"#);
    }
}
