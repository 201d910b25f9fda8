//! Cursors: the backend's own, signed together with who asked and what for.

use base64::Engine;
use jiff::ToSpan;
use jiff::civil::{Date, date};
use serde_json::Value;

use crate::contract::{ErrorCode, Tool, ToolError};
use crate::crypto::{BASE64, Keyring};
use crate::identity::Principal;

const TAG_BYTES: usize = Keyring::MIN_TAG_BYTES;
const FIRST_DAY: Date = date(2000, 1, 1);

pub struct Cursor {
    /// The day of the first page. A default period is worked out from it, so paging across midnight loses no row.
    pub today: Date,
    pub position: String,
}

/// What a cursor is bound to: the person, the tool and the filters, but not the page's position or size.
pub struct Query(String);

impl Query {
    pub fn new(principal: Principal, tool: &Tool, filters: &Value) -> Self {
        let mut filters = filters.clone();
        filters.sort_all_objects();
        Self(format!("{principal} {} {filters}", tool.name))
    }
}

/// A cursor from a client, before its signature has been checked.
pub struct UnverifiedCursor {
    pub cursor: Cursor,
    bytes: Vec<u8>,
}

impl Cursor {
    pub fn sign(&self, keys: &Keyring, query: &Query) -> String {
        let day = (self.today - FIRST_DAY).get_days() as u16;
        let content = [&day.to_be_bytes(), self.position.as_bytes()].concat();
        let tag = keys.sign("cursor", &[query.0.as_bytes(), &content]);
        BASE64.encode([&tag.as_ref()[..TAG_BYTES], &content].concat())
    }
}

impl UnverifiedCursor {
    pub fn parse(text: &str) -> Result<Self, ToolError> {
        let read = |bytes: Vec<u8>| {
            let (day, position) = bytes.get(TAG_BYTES..)?.split_first_chunk()?;
            let today = FIRST_DAY.checked_add(i32::from(u16::from_be_bytes(*day)).days()).ok()?;
            Some(Self { cursor: Cursor { today, position: str::from_utf8(position).ok()?.to_owned() }, bytes })
        };
        BASE64.decode(text).ok().and_then(read).ok_or_else(|| ErrorCode::InvalidCursor.into())
    }

    pub fn verify(self, keys: &Keyring, query: &Query) -> Result<Cursor, ToolError> {
        let (tag, content) = self.bytes.split_at(TAG_BYTES);
        if keys.verify("cursor", &[query.0.as_bytes(), content], tag) {
            Ok(self.cursor)
        } else {
            Err(ErrorCode::InvalidCursor.into())
        }
    }
}
