//! Opening hours as a table that also has the days which a value leaves out, because leaving one out changes it.

use std::collections::{BTreeSet, HashMap};

use jiff::civil::Date;
use serde_json::Value;

use super::rows::{Row, label};
use crate::pages::words::{Words, day, t, verbatim};

pub const WEEKLY: &str = "regular_hours";
pub const SPECIAL: &str = "special_hours";
pub const WEEKDAYS: [&str; 7] = ["MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"];

/// The weekly or the special hours of one location.
#[derive(Clone, Copy)]
pub struct Hours<'a> {
    spans: &'a [Value],
    is_weekly: bool,
}

impl<'a> Hours<'a> {
    pub fn of(field: &str, value: &'a Value) -> Option<Self> {
        let spans = match field {
            WEEKLY => &value["periods"],
            SPECIAL => value,
            _ => return None,
        };
        Some(Self { spans: spans.as_array().map_or(&[], Vec::as_slice), is_weekly: field == WEEKLY })
    }

    /// The weekdays or dates that it lists.
    pub fn days(self) -> BTreeSet<&'a str> {
        self.spans.iter().filter_map(|span| self.day_of(span)).collect()
    }

    /// The closing times that fall on the day after the opening.
    pub fn overnight_closings(self) -> impl Iterator<Item = &'a str> {
        self.spans.iter().filter_map(times).filter(|times| is_overnight(*times)).map(|(_, close)| close)
    }

    /// A row for each weekday, or for each run of like dates that this or the other side of the change speaks of.
    pub fn rows(self, other: Self) -> Vec<Row<'a>> {
        let (own_lines, other_lines) = (self.lines_by_day(), other.lines_by_day());
        let days = match self.is_weekly {
            true if self.spans.is_empty() => Vec::new(),
            true => WEEKDAYS.to_vec(),
            false => self.days().union(&other.days()).copied().collect(),
        };
        let sides = |name: &str| (own_lines.get(name), other_lines.get(name));
        let row = |run: &[&str]| {
            let (own, other) = sides(run[0]);
            let unlisted =
                if self.is_weekly { t("定休日", "Closed") } else { t("通常どおり", "Regular hours") };
            Row {
                class: if own == other { "hours" } else { "hours changed" },
                label: Some(name_of(run)),
                lines: own.cloned().unwrap_or(vec![unlisted]).into_iter().map(|words| vec![words.into()]).collect(),
            }
        };
        days.chunk_by(|day, next| is_day_before(day, next) && sides(day) == sides(next)).map(row).collect()
    }

    fn day_of(self, span: &Value) -> Option<&str> {
        span[if self.is_weekly { "day" } else { "date" }].as_str()
    }

    fn lines_by_day(self) -> HashMap<&'a str, Vec<Words>> {
        let mut lines = HashMap::<_, Vec<_>>::new();
        for span in self.spans {
            lines.entry(self.day_of(span).unwrap_or_default()).or_default().push(line(span));
        }
        lines
    }
}

fn is_day_before(date: &str, next: &str) -> bool {
    date.parse::<Date>().and_then(Date::tomorrow).is_ok_and(|tomorrow| next.parse().ok() == Some(tomorrow))
}

fn name_of(run: &[&str]) -> Words {
    let [first, last] = [run[0], run[run.len() - 1]].map(|name| name.parse().map_or_else(|_| label(name), day));
    if run.len() == 1 {
        first
    } else {
        t(format!("{}〜{}", first.ja, last.ja), format!("{} to {}", first.en, last.en))
    }
}

fn times(span: &Value) -> Option<(&str, &str)> {
    span["open"].as_str().zip(span["close"].as_str()).filter(|_| span["closed"] != true)
}

fn is_overnight((open, close): (&str, &str)) -> bool {
    close <= open && close != "00:00"
}

fn line(span: &Value) -> Words {
    match times(span) {
        None => label("closed"),
        Some(("00:00", "00:00" | "24:00")) => t("24 時間営業", "Open 24 hours"),
        Some((open, "00:00")) => verbatim(&format!("{open}–24:00")),
        Some((open, close)) if is_overnight((open, close)) => {
            t(format!("{open}–翌{close}"), format!("{open}–{close} next day"))
        }
        Some((open, close)) => verbatim(&format!("{open}–{close}")),
    }
}
