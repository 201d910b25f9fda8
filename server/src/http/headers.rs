//! Headers that a client or a proxy has repeated, or joined with commas. After `merge`, each has one line.

use axum::http::header::*;

/// These have one value. Copies of it are merged, and values that differ are refused.
static SINGLE: [HeaderName; 8] = [
    HOST,
    ORIGIN,
    AUTHORIZATION,
    CONTENT_TYPE,
    HeaderName::from_static("mcp-protocol-version"),
    HeaderName::from_static("mcp-session-id"),
    HeaderName::from_static("mcp-method"),
    HeaderName::from_static("mcp-name"),
];
static TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");
/// These are lists, so their lines are joined.
static LISTS: [HeaderName; 3] = [ACCEPT, ACCEPT_LANGUAGE, ACCESS_CONTROL_REQUEST_HEADERS];

/// Fails with the name of a header whose values differ.
pub fn merge(headers: &mut HeaderMap) -> Result<(), &'static HeaderName> {
    let has_repeats = headers.len() > headers.keys_len();
    if !has_repeats && headers.iter().all(|(name, value)| name == ACCEPT || !value.as_bytes().contains(&b',')) {
        return Ok(());
    }
    for name in &LISTS {
        let lines: Vec<&[u8]> = headers.get_all(name).iter().map(HeaderValue::as_bytes).collect();
        if lines.len() > 1 {
            headers.insert(name, value_of(&lines.join(&b',')));
        }
    }
    // Conflicting trace headers do not fail the call. They are removed, and a new trace begins.
    if keep_one(headers, &TRACEPARENT).is_err() {
        headers.remove(&TRACEPARENT);
    }
    SINGLE.iter().try_for_each(|name| keep_one(headers, name))
}

fn keep_one(headers: &mut HeaderMap, name: &'static HeaderName) -> Result<(), &'static HeaderName> {
    let mut values = headers.get_all(name).iter().flat_map(|line| members(line.as_bytes()));
    let Some(first) = values.next() else { return Ok(()) };
    if values.any(|other| normalised(name, other) != normalised(name, first)) {
        return Err(name);
    }
    drop(values);
    headers.insert(name, value_of(first));
    Ok(())
}

/// Commas inside quotes are not separators, and empty members are ignored (RFC 9110).
fn members(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut is_quoted = false;
    let is_separator = move |byte: &u8| {
        is_quoted ^= *byte == b'"';
        *byte == b',' && !is_quoted
    };
    line.split(is_separator).map(<[u8]>::trim_ascii).filter(|member| !member.is_empty())
}

/// The value in a normal form, for comparing two copies of a header.
fn normalised(name: &HeaderName, value: &[u8]) -> String {
    let value = String::from_utf8_lossy(value);
    match (name.as_str(), value.split_once(' ')) {
        ("authorization", Some((scheme, token))) => format!("{} {}", scheme.to_lowercase(), token.trim()),
        ("content-type", _) => value.split(';').next().unwrap_or_default().trim().to_lowercase(),
        ("host" | "origin", _) => value.to_lowercase(),
        _ => value.into_owned(),
    }
}

fn value_of(bytes: &[u8]) -> HeaderValue {
    HeaderValue::from_bytes(bytes).expect("these bytes came from header values")
}
