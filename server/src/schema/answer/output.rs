//! The JSON that an answer becomes, and what was found on the way.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::Value;

use super::Key;
use crate::schema::{Findings, time};

/// Spare capacity, so that adding the envelope usually needs no reallocation.
const SPARE_BYTES: usize = 768;

pub struct Output<'a> {
    pub json: String,
    pub rows: usize,
    pub findings: Findings,
    pub zone: &'a TimeZone,
    /// Whether a row with a fault may be left out.
    pub is_lenient: bool,
    pub left_out: Vec<Value>,
    /// Bit `n` is set when a row's `n`th field is not wanted.
    pub hidden_fields: u64,
}

impl<'a> Output<'a> {
    pub fn new(zone: &'a TimeZone) -> Self {
        Self {
            json: String::new(),
            rows: 0,
            findings: Findings::default(),
            zone,
            is_lenient: false,
            left_out: Vec::new(),
            hidden_fields: 0,
        }
    }

    pub fn reserve(&mut self, body_bytes: usize) {
        self.json.reserve_exact(body_bytes + SPARE_BYTES);
    }

    pub fn put(&mut self, json: &str) {
        self.json.push_str(json);
    }

    pub fn put_shown(&mut self, json: impl Display) {
        // Writing to a String cannot fail.
        let _ = write!(self.json, "{json}");
    }

    fn quoted(&mut self, inside: impl FnOnce(&mut Self)) {
        self.put("\"");
        inside(self);
        self.put("\"");
    }

    pub fn put_quoted(&mut self, plain: impl Display) {
        self.quoted(|output| output.put_shown(plain));
    }

    pub fn put_instant(&mut self, instant: Timestamp) {
        self.quoted(|output| time::write(instant, output.zone, &mut output.json));
    }

    pub fn put_clock(&mut self, minutes: u32) {
        self.quoted(|output| output.json.extend(time::clock(minutes)));
    }

    /// For text that needs no escape, such as any that the parser could borrow from the body.
    pub fn put_plain(&mut self, plain: &str) {
        self.quoted(|output| output.put(plain));
    }

    pub fn put_text(&mut self, text: &str) {
        self.put(&json_escape_simd::escape(text));
    }

    pub fn put_key(&mut self, Key(key): &Key) {
        match key {
            Cow::Borrowed(plain) => self.put_plain(plain),
            Cow::Owned(text) => self.put_text(text),
        }
        self.put(":");
    }

    /// Every member is written with a comma after it, so the last comma is removed here.
    pub fn close(&mut self, bracket: char) {
        if self.json.ends_with(',') {
            self.json.pop();
        }
        self.json.push(bracket);
    }
}
