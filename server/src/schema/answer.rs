//! Reads a backend answer and writes it again, in one pass and without building a tree.
//!
//! On the way it undoes what PHP and MariaDB do to JSON (`\uXXXX`, numbers as strings, `[]` for `{}`, lists as objects,
//! dates as UTC instants), drops what the catalog does not name, and checks the rest against the schema.

use std::borrow::Cow;
use std::fmt;
use std::io::Write;
use std::sync::LazyLock;

use jiff::tz::TimeZone;
use json_escape_simd::escape_into;
use regex::Regex;
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::Findings;
use super::path::Path;
use super::scalar::{self, LARGEST_SAFE_INTEGER};
use super::shape::{DayEdge, Format, Kind, Shape};
use super::time::{self, Written};
use crate::contract::{Fault, Reply};

/// Reads `{data, next_cursor, notice, replayed}`. A fault names a path and what belongs there, never the value found.
pub fn read_answer(body: &[u8], shape: &Shape, zone: &TimeZone) -> Result<Reply<()>, Vec<Fault>> {
    let unreadable = || vec![Fault::new("", "data を持つ JSON ではありません。", "Not a JSON object with data.")];
    let text = simdutf8::basic::from_utf8(body).map_err(|_| unreadable())?;
    let mut output = Output { json: Vec::with_capacity(body.len()), rows: 0, findings: Findings::default(), zone };
    let mut parser = serde_json::Deserializer::from_str(text);
    let mut reply = parser.deserialize_map(Envelope { shape, output: &mut output }).map_err(|_| unreadable())?;
    parser.end().map_err(|_| unreadable())?;
    if !output.findings.faults.is_empty() {
        return Err(output.findings.faults);
    }
    reply.json = simdutf8::basic::from_utf8(&output.json).map_err(|_| unreadable())?.to_owned();
    reply.rows = output.rows;
    Ok(reply)
}

/// Whether a key of free-form JSON sounds like one that guards something.
pub fn is_credential(key: &str) -> bool {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        let words = "token|secret|passw|passphrase|credential|authoriz|bearer|cookie|signature|session|jwt|oauth";
        let keys = "(?:api|access|private|signing|encryption|auth)[-_ ]?key|^(?:auth|key|pwd|pin)$";
        Regex::new(&format!("(?i-u){words}|{keys}")).expect("a valid pattern")
    });
    WORDS.is_match(key)
}

struct Output<'a> {
    json: Vec<u8>,
    rows: usize,
    findings: Findings,
    zone: &'a TimeZone,
}

/// A key that is borrowed from the body unless it has escapes.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

struct Envelope<'a, 'z> {
    shape: &'a Shape,
    output: &'a mut Output<'z>,
}

impl<'de> Visitor<'de> for Envelope<'_, '_> {
    type Value = Reply<()>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Reply<()>, A::Error> {
        let mut reply = Reply::from_json(String::new());
        while let Some(Key(key)) = map.next_key()? {
            match &*key {
                "data" if self.output.json.is_empty() => {
                    let path = Path::Key(&Path::Root, "data");
                    map.next_value_seed(Node { shape: self.shape, path: &path, output: self.output })?;
                }
                "next_cursor" => {
                    reply.next_cursor = map.next_value::<Option<String>>()?.filter(|text| !text.is_empty())
                }
                "notice" => reply.notice = map.next_value()?,
                "replayed" => reply.replayed = map.next_value::<Option<bool>>()?.unwrap_or(false),
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        if self.output.json.is_empty() { Err(A::Error::missing_field("data")) } else { Ok(reply) }
    }
}

/// Copies one value to the output.
struct Node<'a, 'z> {
    shape: &'a Shape,
    path: &'a Path<'a>,
    output: &'a mut Output<'z>,
}

/// The shape of everything inside free-form JSON.
static ANY: LazyLock<Shape> = LazyLock::new(Shape::default);

impl<'z> Node<'_, 'z> {
    fn child<'b>(&'b mut self, shape: &'b Shape, path: &'b Path<'b>) -> Node<'b, 'z> {
        Node { shape, path, output: self.output }
    }

    fn put(&mut self, json: &str) {
        self.output.json.extend_from_slice(json.as_bytes());
    }

    fn put_quoted(&mut self, plain: impl fmt::Display) {
        // Writing to a Vec cannot fail.
        let _ = write!(self.output.json, "\"{plain}\"");
    }

    fn put_key(&mut self, key: &str) {
        escape_into(key, &mut self.output.json);
        self.output.json.push(b':');
    }

    /// Every member is followed by a comma; the last one gives way to the bracket.
    fn close(&mut self, bracket: u8) {
        self.output.json.pop_if(|last| *last == b',');
        self.output.json.push(bracket);
    }

    fn mismatch(&mut self) {
        let expected = match (self.shape.format, self.shape.minimum, self.shape.maximum) {
            _ if self.shape.is_enum() => "enum".to_owned(),
            (Some(format), ..) => format!("{format:?}"),
            (_, None, None) => format!("{:?}", self.shape.kind()),
            (_, least, most) => {
                let bound = |bound: Option<f64>| bound.map(|bound| bound.to_string()).unwrap_or_default();
                format!("{:?} {}..{}", self.shape.kind(), bound(least), bound(most))
            }
        };
        let expected = expected.to_lowercase();
        let fault = Fault::new(self.path, format!("{expected} が必要です。"), format!("Expected: {expected}."));
        self.output.findings.fault(fault);
        self.put("null");
    }

    fn in_range(&self, number: f64) -> bool {
        self.shape.minimum.is_none_or(|least| number >= least) && self.shape.maximum.is_none_or(|most| number <= most)
    }

    fn integer(&mut self, number: i64) -> Option<()> {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number);
        match self.shape.kind() {
            // Google's ids exceed what JavaScript can hold.
            Kind::Any if number.unsigned_abs() > LARGEST_SAFE_INTEGER => self.put_quoted(digits),
            Kind::Any | Kind::Integer | Kind::Number => self.in_range(number as f64).then(|| self.put(digits))?,
            _ => self.text(digits)?,
        }
        Some(())
    }

    fn float(&mut self, number: f64) -> Option<()> {
        match self.shape.kind() {
            Kind::Integer => self.integer(scalar::whole(number)?),
            Kind::Any | Kind::Number if self.in_range(number) => {
                serde_json::to_writer(&mut self.output.json, &number).ok()
            }
            _ => None,
        }
    }

    fn text(&mut self, text: &str) -> Option<()> {
        let zone = self.output.zone;
        match (self.shape.kind(), self.shape.format) {
            (Kind::String, _) if self.shape.is_enum() => escape_into(self.shape.choice(text)?, &mut self.output.json),
            (Kind::Any, _) | (Kind::String, None | Some(Format::Uri)) => escape_into(text, &mut self.output.json),
            (Kind::String, Some(Format::Date)) => self.put_quoted(Written::parse(text)?.local_date(zone)?),
            (Kind::String, Some(Format::DateTime)) => {
                self.put_quoted(time::show(Written::parse(text)?.instant(zone, Some(DayEdge::Start))?, zone));
            }
            (Kind::String, Some(Format::Clock)) => {
                let minutes = time::minutes_of_day(text).filter(|minutes| *minutes <= time::MINUTES_IN_A_DAY)?;
                escape_into(time::show_clock(minutes), &mut self.output.json);
            }
            (Kind::Integer, _) => self.integer(text.parse().ok().or_else(|| scalar::whole(scalar::number(text)?))?)?,
            (Kind::Number, _) => self.float(scalar::number(text)?)?,
            (Kind::Boolean, _) => self.put(if scalar::boolean(text)? { "true" } else { "false" }),
            _ => return None,
        }
        Some(())
    }

    fn or_mismatch<E>(mut self, copy: impl FnOnce(&mut Self) -> Option<()>) -> Result<(), E> {
        if copy(&mut self).is_none() {
            self.mismatch();
        }
        Ok(())
    }

    /// `next` copies one item and says whether there was one.
    fn list<E>(mut self, mut next: impl FnMut(Node) -> Result<bool, E>) -> Result<(), E> {
        let item = self.shape.items.as_deref().unwrap_or(&ANY);
        self.put("[");
        let mut count = 0;
        while let path = Path::Index(self.path, count)
            && next(self.child(item, &path))?
        {
            self.put(",");
            count += 1;
        }
        self.close(b']');
        if matches!(self.path, Path::Key(Path::Key(Path::Root, _), _)) {
            self.output.rows += count;
        }
        Ok(())
    }

    fn free_object<'de, A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        self.put("{");
        while let Some(Key(key)) = map.next_key()? {
            if is_credential(&key) {
                map.next_value::<IgnoredAny>()?;
                continue;
            }
            self.put_key(&key);
            let path = Path::Key(self.path, "*");
            map.next_value_seed(self.child(&ANY, &path))?;
            self.put(",");
        }
        self.close(b'}');
        Ok(())
    }

    fn object<'de, A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let shape = self.shape;
        let (mut seen, mut likely_next) = (0_u64, 0);
        self.put("{");
        while let Some(Key(key)) = map.next_key()? {
            // Fields usually come in the catalog's order, which saves the look-up.
            let expected = shape.properties.get_index(likely_next).filter(|(name, _)| **name == key);
            let known =
                expected.map(|(name, field)| (likely_next, name, field)).or_else(|| shape.properties.get_full(&*key));
            let Some((position, name, field)) = known.filter(|(position, ..)| seen & 1 << position == 0) else {
                map.next_value::<IgnoredAny>()?;
                continue;
            };
            likely_next = position + 1;
            let start = self.output.json.len();
            self.put_key(name);
            let path = Path::Key(self.path, name);
            if map.next_value_seed(Present(self.child(field, &path)))? {
                seen |= 1 << position;
                self.put(",");
            } else {
                self.output.json.truncate(start);
            }
        }
        self.finish_object(seen);
        Ok(())
    }

    fn finish_object(&mut self, seen: u64) {
        let shape = self.shape;
        if shape.required_bits & !seen != 0 {
            for (position, (name, field)) in shape.properties.iter().enumerate() {
                if shape.requires(position) && seen & 1 << position == 0 {
                    if !field.is_nullable() {
                        self.output.findings.fault(Fault::new(
                            Path::Key(self.path, name),
                            "値がありません。",
                            "Missing.",
                        ));
                    }
                    self.put_key(name);
                    self.put("null,");
                }
            }
        }
        self.close(b'}');
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Node<'_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.or_mismatch(|node| node.shape.is_nullable().then(|| node.put("null")))
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        let fits = matches!(self.shape.kind(), Kind::Boolean | Kind::Any);
        self.or_mismatch(|node| fits.then(|| node.put(if value { "true" } else { "false" })))
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.or_mismatch(|node| node.integer(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<(), E> {
        self.or_mismatch(|node| match i64::try_from(number) {
            Ok(number) => node.integer(number),
            Err(_) => node.text(&number.to_string()),
        })
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.or_mismatch(|node| node.float(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.or_mismatch(|node| node.text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        if matches!(self.shape.kind(), Kind::Array | Kind::Any) {
            return self.list(|item| Ok(items.next_element_seed(item)?.is_some()));
        }
        let is_empty = items.next_element::<IgnoredAny>()?.is_none();
        match self.shape.kind() {
            // PHP writes an empty object as `[]`.
            Kind::Object if is_empty && self.shape.is_nullable() && self.shape.required_bits != 0 => self.put("null"),
            Kind::Object if is_empty => {
                self.put("{");
                self.finish_object(0);
            }
            _ => self.mismatch(),
        }
        if !is_empty {
            IgnoredAny.visit_seq(items)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        match self.shape.kind() {
            Kind::Object if !self.shape.opaque => self.object(map),
            Kind::Object | Kind::Any => self.free_object(map),
            // PHP writes a filtered list as an object with numeric keys.
            Kind::Array => self.list(|mut item| match map.next_key::<Key>()? {
                Some(Key(key)) if key.parse::<u64>().is_ok() => map.next_value_seed(item).map(|()| true),
                Some(_) => {
                    item.mismatch();
                    map.next_value::<IgnoredAny>().map(|_| true)
                }
                None => Ok(false),
            }),
            _ => {
                self.mismatch();
                IgnoredAny.visit_map(map).map(drop)
            }
        }
    }
}

/// Copies a field and says whether it had a value. A null where the schema has none counts as leaving the field out.
struct Present<'a, 'z>(Node<'a, 'z>);

impl<'de> DeserializeSeed<'de> for Present<'_, '_> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        if self.0.shape.is_nullable() { self.visit_some(deserializer) } else { deserializer.deserialize_option(self) }
    }
}

impl<'de> Visitor<'de> for Present<'_, '_> {
    type Value = bool;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.expecting(out)
    }

    fn visit_none<E>(self) -> Result<bool, E> {
        Ok(false)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        deserializer.deserialize_any(self.0).map(|()| true)
    }
}
