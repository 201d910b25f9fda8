//! `{{location.title}}` and the like. The backend fills them in; the server sees that each is one that it will fill.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::nearest::shortened;
use super::path::Path;
use super::shape::{Format, Shape, Wording};
use super::{Findings, scalar};
use crate::contract::{Fault, PLACEHOLDERS, Placeholder};

/// A Japanese keyboard types the braces full-width.
static ANY: LazyLock<Regex> = LazyLock::new(|| Regex::new("[{｛]{2}([^{}｛｝]*)[}｝]{2}").expect("a valid pattern"));

static LOOK_ALIKE: LazyLock<Regex> = LazyLock::new(|| {
    let names = "店名|店舗名|支店名|住所|お客様名|お名前|(?:store|shop|location|customer|reviewer)[ _.]?(?:name|title)";
    let forms = [
        r"[{｛] *[\p{L}_][\p{L}\p{N}_. -]{0,30}[}｝]|[{｛]{2}|[}｝]{2}".to_owned(),
        // The same in a link, once it is encoded.
        "%7B(?:[a-z_.]|%[89A-F][0-9A-F])+%7D".to_owned(),
        "(?:[○〇◯●×✕△▲□■]{2}|XX|ＸＸ) ?(?:支?店|様|さま|さん)".to_owned(),
        format!(r"[\[［【<＜〈(（] *(?:{names}) *[\]］】>＞〉)）]"),
    ];
    Regex::new(&format!("(?i){}", forms.join("|"))).expect("a valid pattern")
});

static LEFT_AS_TYPED: LazyLock<Wording> = LazyLock::new(|| Wording {
    ja: "{店名} や ○○店 のような、差し込みに見える文字があります。置き換えられず、そのまま公開されます。".into(),
    en: "Some text looks like a blank to fill in, such as {store} or ○○店. It will be published as it stands.".into(),
});

fn known(name: &str) -> Option<&'static Placeholder> {
    PLACEHOLDERS.iter().find(|placeholder| placeholder.name == name)
}

pub fn holds_any(text: &str) -> bool {
    ANY.is_match(text)
}

/// Spells each known placeholder as the backend expects it, whatever its spaces, width or case.
pub fn normalise(text: &str) -> Cow<'_, str> {
    ANY.replace_all(text, |found: &Captures| {
        let name: String = scalar::plain(&found[1]).to_lowercase().split_whitespace().collect();
        known(&name).map_or_else(|| found[0].to_owned(), |placeholder| ["{{", placeholder.name, "}}"].concat())
    })
}

/// Encodes the Japanese of a link, and leaves its placeholders, whose braces a URL parser would encode too.
pub fn encode_link(link: &str) -> String {
    let mut encoded = String::new();
    let mut rest = link;
    for found in ANY.find_iter(link) {
        let before = &rest[..found.start() - (link.len() - rest.len())];
        // A whole host comes before the first placeholder only if a path has begun.
        let has_host = encoded.is_empty() && !before.is_ascii() && before.matches('/').count() > 2;
        match url::Url::parse(before).ok().filter(|_| has_host) {
            Some(start) => encoded.push_str(start.as_str()),
            None => push_encoded(&mut encoded, before),
        }
        encoded.push_str(found.as_str());
        rest = &link[found.end()..];
    }
    push_encoded(&mut encoded, rest);
    encoded
}

fn push_encoded(link: &mut String, text: &str) {
    for byte in text.bytes() {
        if byte.is_ascii() { link.push(byte.into()) } else { link.push_str(&format!("%{byte:02X}")) }
    }
}

/// The text with the least that each placeholder could become. Any other passes here, since `check` refuses it.
pub fn sampled<'a>(text: &'a str, shape: &Shape) -> Cow<'a, str> {
    ANY.replace_all(text, |found: &Captures| {
        let starts_link = shape.format == Some(Format::Uri) && found.get_match().start() == 0;
        let taken = known(&found[1]).filter(|known| shape.placeholders.iter().any(|name| name == known.name));
        match (taken, starts_link) {
            (Some(placeholder), true) => placeholder.link_sample,
            (Some(placeholder), false) => placeholder.sample,
            (None, true) => "https://example.com",
            (None, false) => "x",
        }
    })
}

/// A write's arguments as their schema is to judge them: lengths and links count only after filling.
pub fn with_samples<'a>(value: &'a Value, shape: &Shape) -> Cow<'a, Value> {
    let mut sampled = Cow::Borrowed(value);
    if has_placeholder(value) {
        put_samples(sampled.to_mut(), shape);
    }
    sampled
}

fn has_placeholder(value: &Value) -> bool {
    match value {
        Value::String(text) => holds_any(text),
        Value::Array(items) => items.iter().any(has_placeholder),
        Value::Object(fields) => fields.values().any(has_placeholder),
        _ => false,
    }
}

fn put_samples(value: &mut Value, shape: &Shape) {
    match value {
        Value::String(text) => *text = sampled(text, shape).into_owned(),
        Value::Array(items) => items.iter_mut().for_each(|item| put_samples(item, shape.element())),
        Value::Object(fields) => {
            for (name, value) in fields {
                shape.properties.get(name).into_iter().for_each(|field| put_samples(value, field));
            }
        }
        _ => {}
    }
}

/// Refuses what the field does not take, and warns of what only looks like a placeholder.
pub fn check(text: &str, shape: &Shape, path: &Path, findings: &mut Findings) {
    let is_taken = |found: &str| {
        let name = found.strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}"));
        shape.placeholders.iter().any(|taken| Some(taken.as_str()) == name)
    };
    if let Some(found) = ANY.find_iter(text).find(|found| !is_taken(found.as_str())) {
        findings.fault(not_taken(shortened(found.as_str()), &shape.placeholders, path));
    } else if !shape.is_enum() && LOOK_ALIKE.is_match(&sampled(text, shape)) {
        findings.warn(&LEFT_AS_TYPED);
    }
}

fn not_taken(found: &str, taken: &[String], path: &Path) -> Fault {
    if taken.is_empty() {
        return Fault::new(
            path,
            format!("{found} は置き換えられません。この項目に差し込みは使えないため、実際の文字を指定してください。"),
            format!("{found} would not be filled in. This field takes no placeholder, so give the text itself."),
        );
    }
    let list = taken.iter().map(|name| ["{{", name, "}}"].concat()).collect::<Vec<_>>().join(", ");
    Fault::new(
        path,
        format!("{found} は置き換えられません。ここで使える差し込みは {list} です。"),
        format!("{found} would not be filled in. The placeholders here are {list}."),
    )
}
