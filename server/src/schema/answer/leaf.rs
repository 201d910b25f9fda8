//! Numbers and text: each becomes the type that its schema names, or a fault.

use super::node::Node;
use crate::contract::Fault;
use crate::schema::scalar::{self, MAX_SAFE_INTEGER};
use crate::schema::shape::{DayEdge, Format, ValueKind};
use crate::schema::time::{self, ParsedTime};

impl Node<'_, '_> {
    pub fn mismatch(&mut self) {
        let expected = match (self.shape.format, self.shape.minimum, self.shape.maximum) {
            _ if self.shape.is_enum() => "enum".to_owned(),
            (Some(format), ..) => format!("{format:?}"),
            (_, None, None) => format!("{:?}", self.shape.kind()),
            (_, min, max) => {
                let bound = |bound: Option<f64>| bound.map(|bound| bound.to_string()).unwrap_or_default();
                format!("{:?} {}..{}", self.shape.kind(), bound(min), bound(max))
            }
        };
        let expected = expected.to_lowercase();
        let fault = Fault::new(self.path, format!("{expected} が必要です。"), format!("Expected: {expected}."));
        self.output.findings.fault(fault);
        self.output.put("null");
    }

    fn in_range(&self, number: f64) -> bool {
        self.shape.minimum.is_none_or(|min| number >= min) && self.shape.maximum.is_none_or(|max| number <= max)
    }

    pub fn integer(&mut self, number: i64) -> Option<()> {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number);
        match self.shape.kind() {
            // Google's ids exceed what JavaScript can hold.
            ValueKind::Any if number.unsigned_abs() > MAX_SAFE_INTEGER => self.output.put_plain(digits),
            ValueKind::Any | ValueKind::Integer | ValueKind::Number => {
                self.in_range(number as f64).then(|| self.output.put(digits))?
            }
            _ => self.text(digits)?,
        }
        Some(())
    }

    pub fn float(&mut self, number: f64) -> Option<()> {
        match self.shape.kind() {
            ValueKind::Integer => self.integer(scalar::whole(number)?),
            ValueKind::Any | ValueKind::Number if self.in_range(number) => {
                serde_json::Number::from_f64(number).map(|number| self.output.put_shown(number))
            }
            _ => None,
        }
    }

    pub fn text(&mut self, text: &str) -> Option<()> {
        let zone = self.output.zone;
        match (self.shape.kind(), self.shape.format) {
            _ if self.shape.takes_any_text() => self.output.put_text(text),
            (ValueKind::String, _) if self.shape.is_enum() => match self.shape.choice(text) {
                Some(choice) => self.output.put_text(choice),
                // Each of Google's enums has such a value for "not set".
                None if self.shape.is_nullable() && text.ends_with("_UNSPECIFIED") => self.output.put("null"),
                None => return None,
            },
            (ValueKind::String, Some(Format::Date)) => {
                self.output.put_quoted(ParsedTime::parse(text)?.local_date(zone)?)
            }
            (ValueKind::String, Some(Format::DateTime)) => {
                self.output.put_instant(ParsedTime::parse(text)?.instant(zone, Some(DayEdge::Start))?);
            }
            (ValueKind::String, Some(Format::Clock)) => {
                let minutes = time::minutes_of_day(text).filter(|minutes| *minutes <= time::MINUTES_PER_DAY)?;
                self.output.put_clock(minutes);
            }
            (ValueKind::Integer, _) => {
                self.integer(text.parse().ok().or_else(|| scalar::whole(scalar::number(text)?))?)?
            }
            (ValueKind::Number, _) => self.float(scalar::number(text)?)?,
            (ValueKind::Boolean, _) => self.output.put(if scalar::boolean(text)? { "true" } else { "false" }),
            _ => return None,
        }
        Some(())
    }

    pub fn or_mismatch<E>(mut self, copy: impl FnOnce(&mut Self) -> Option<()>) -> Result<(), E> {
        if copy(&mut self).is_none() {
            self.mismatch();
        }
        Ok(())
    }
}
