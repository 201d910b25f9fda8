//! Dates, instants and times of day, as people, models and Laravel write them.

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::temporal::{DateTimePrinter, Pieces};
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};

use super::japanese;
use super::scalar::plain;
pub use super::shape::DayEdge;

/// A date or time, with only the parts that its text gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParsedTime {
    Day(Date),
    Local(DateTime),
    WithOffset(DateTime, Offset),
}

impl ParsedTime {
    /// Only year-first forms are read: `01/02/2026` could be either month.
    pub fn parse(text: &str) -> Option<Self> {
        Self::iso(text).or_else(|| {
            let text = plain(text);
            Self::loose(&text).or_else(|| Self::iso(&text))
        })
    }

    fn iso(text: &str) -> Option<Self> {
        let pieces = Pieces::parse(text).ok().filter(|pieces| pieces.date().year() >= 0)?;
        Some(match (pieces.time(), pieces.to_numeric_offset()) {
            (Some(time), Some(offset)) => Self::WithOffset(pieces.date().to_datetime(time), offset),
            _ if pieces.time_zone_annotation().is_some() => return None,
            (Some(time), None) => Self::Local(pieces.date().to_datetime(time)),
            (None, _) => Self::Day(pieces.date()),
        })
    }

    /// `2026/5/1`, `令和8年5月1日 午後6時半`, and hours past midnight as shops write them: `2026-05-01 26:00`.
    fn loose(text: &str) -> Option<Self> {
        let (date, rest) = japanese::date(text)?;
        if rest.is_empty() {
            return Some(Self::Day(date));
        }
        let rest = rest.trim_start_matches([' ', 'T', 't', 'の']);
        let (time, offset) = rest.split_at(rest.find(['Z', 'z', '+', '-']).unwrap_or(rest.len()));
        let since_midnight = SignedDuration::from_secs(seconds_of_day(time.trim_end())?.into());
        let local = date.to_datetime(Time::midnight()).checked_add(since_midnight).ok()?;
        Self::iso(&format!("{local}{offset}"))
    }

    /// A time without an offset is local. A bare day is a moment only if `edge` says which.
    pub fn instant(self, zone: &TimeZone, edge: Option<DayEdge>) -> Option<Timestamp> {
        let instant = match self {
            Self::Day(date) => zone.to_timestamp(match edge? {
                DayEdge::Start => date.at(0, 0, 0, 0),
                DayEdge::End => date.at(23, 59, 59, 0),
            }),
            Self::Local(local) => zone.to_timestamp(local),
            Self::WithOffset(there, offset) => offset.to_timestamp(there),
        };
        instant.ok()
    }

    /// The local day on which it falls. Laravel writes 1 May in Tokyo as 30 April, 15:00 UTC.
    pub fn local_date(self, zone: &TimeZone) -> Option<Date> {
        match self {
            Self::WithOffset(..) => Some(zone.to_datetime(self.instant(zone, None)?).date()),
            _ => Some(self.written_date()),
        }
    }

    pub fn written_date(self) -> Date {
        match self {
            Self::Day(date) => date,
            Self::Local(moment) | Self::WithOffset(moment, _) => moment.date(),
        }
    }
}

/// RFC 3339 to the second, with the local offset.
pub fn show(instant: Timestamp, zone: &TimeZone) -> String {
    let mut shown = String::new();
    write(instant, zone, &mut shown);
    shown
}

/// Appends what `show` gives.
pub fn write(instant: Timestamp, zone: &TimeZone, out: &mut String) {
    const PRINTER: DateTimePrinter = DateTimePrinter::new().precision(Some(0));
    // Writing to a String cannot fail.
    let _ = PRINTER.print_timestamp_with_offset(&instant, zone.to_offset(instant), out);
}

pub const MINUTES_PER_DAY: u32 = 24 * 60;

/// `9:00`, `09:00:00` or `午後6時半` as minutes since midnight, up to 47:59.
pub fn minutes_of_day(text: &str) -> Option<u32> {
    seconds_of_day(&plain(text)).filter(|seconds| seconds % 60 == 0).map(|seconds| seconds / 60)
}

/// `HH:MM`, for up to 99 hours.
pub fn show_clock(minutes: u32) -> String {
    clock(minutes).into_iter().collect()
}

pub fn clock(minutes: u32) -> [char; 5] {
    let digit = |number: u32| char::from(b'0' + (number % 10) as u8);
    let (hours, minutes) = (minutes / 60, minutes % 60);
    [digit(hours / 10), digit(hours), ':', digit(minutes / 10), digit(minutes)]
}

fn seconds_of_day(text: &str) -> Option<u32> {
    colon_seconds(text).or_else(|| japanese::seconds_of_day(text))
}

/// The usual form, without a regular expression: an answer can hold thousands.
fn colon_seconds(text: &str) -> Option<u32> {
    let below = |bound: u32, digits: &str| {
        let is_plain = digits.len() <= 2 && digits.bytes().all(|digit| digit.is_ascii_digit());
        digits.parse::<u32>().ok().filter(|number| is_plain && *number < bound)
    };
    let (hours, rest) = text.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':').unwrap_or((rest, "00"));
    // `9:3` could be three minutes past, or thirty.
    if minutes.len() != 2 || seconds.len() != 2 {
        return None;
    }
    Some(below(48, hours)? * 3_600 + below(60, minutes)? * 60 + below(60, seconds)?)
}
