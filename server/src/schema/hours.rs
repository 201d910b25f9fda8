//! Opening hours: how long a span may last, that no two cover the same minute, and how long a closure is.

use jiff::civil::Date;
use serde_json::Value;

use super::Findings;
use super::path::Path;
use super::shape::{Format, Shape};
use super::time::{MINUTES_PER_DAY, minutes_of_day};
use crate::contract::Fault;

const DAY: i64 = MINUTES_PER_DAY as i64;

/// In minutes from the start of its day. One that passes midnight ends after `DAY`.
struct Span {
    start: i64,
    end: i64,
}

/// The name and shape of an object's closing time.
fn closing_field(shape: &Shape) -> Option<(&String, &Shape)> {
    shape.properties.iter().find(|(_, field)| field.overnight_after.is_some())
}

impl Span {
    fn of(object: &Value, closing: &str, field: &Shape) -> Option<Self> {
        let minutes = |name: &str| minutes_of_day(object.get(name)?.as_str()?).map(i64::from);
        let (start, close) = (minutes(field.overnight_after.as_deref()?)?, minutes(closing)?);
        Some(Self { start, end: if close > start { close } else { close + DAY } })
    }
}

/// `overnight_until`, for each closing time of an object.
pub fn check_length(object: &Value, shape: &Shape, path: &Path, findings: &mut Findings) {
    for (name, field) in &shape.properties {
        let Some(latest) = &field.overnight_until else { continue };
        let Some(Span { start, end }) = Span::of(object, name, field) else { continue };
        let path = Path::Key(path, name);
        if !(1..DAY).contains(&(end - start)) {
            findings.fault(Fault::new(
                path,
                "営業時間は 24 時間未満にしてください。終日営業は 00:00〜23:59 とします。",
                "A span must be shorter than 24 hours. For a whole day, give 00:00 to 23:59.",
            ));
        } else if minutes_of_day(latest).is_some_and(|latest| end > DAY + i64::from(latest)) {
            findings.fault(Fault::new(
                path,
                format!("開店より前の時刻は翌日を表します。日をまたぐ場合は翌日の {latest} までにしてください。"),
                format!("A time before the opening is on the next day, where a span must end by {latest}."),
            ));
        }
    }
}

/// A span in minutes from a common start, and where it is written.
struct Placed {
    start: i64,
    end: i64,
    path: String,
}

/// An object's own span and those of its `disjoint` lists, as if they were on this day.
fn spans_on(day: i64, object: &Value, shape: &Shape, path: &Path) -> Vec<Placed> {
    let own = closing_field(shape).and_then(|(closing, field)| Span::of(object, closing, field));
    let own = own.map(|Span { start, end }| Placed {
        start: day * DAY + start,
        end: day * DAY + end,
        path: path.to_string(),
    });
    let mut spans = Vec::from_iter(own);
    for (name, list) in shape.properties.iter().filter(|(_, field)| field.disjoint) {
        for (index, item) in object[name].as_array().into_iter().flatten().enumerate() {
            spans.extend(spans_on(day, item, list.element(), &Path::Index(&Path::Key(path, name), index)));
        }
    }
    spans
}

fn refuse_overlaps(mut spans: Vec<Placed>, findings: &mut Findings) {
    spans.sort_by_key(|span| (span.start, span.end));
    for (earlier, span) in spans.iter().zip(spans.iter().skip(1)) {
        if span.start < earlier.end && !findings.is_full() {
            let other = &earlier.path;
            findings.fault(Fault::new(
                &span.path,
                format!("{other} と時間が重なっています。"),
                format!("Overlaps {other}."),
            ));
        }
    }
}

fn date_number(text: &str) -> Option<i64> {
    text.parse::<Date>().ok().map(|date| date.duration_since(Date::ZERO).as_hours() / 24)
}

/// The first and the last of an object's dates.
fn days_of(object: &Value, shape: &Shape) -> Option<(i64, i64)> {
    let dates = shape.properties.iter().filter(|(_, field)| field.format == Some(Format::Date));
    let days = dates.filter_map(|(name, _)| date_number(object[name].as_str()?));
    Some((days.clone().min()?, days.max()?))
}

/// `disjoint_by`. Days are dates, or else an enum of weekdays, whose last is followed by its first.
pub fn check_overlaps(items: &[Value], item: &Shape, day_field: &str, path: &Path, findings: &mut Findings) {
    let Some(days) = item.properties.get(day_field) else { return };
    let day_number = |day: &str| match days.is_enum() {
        true => days.choices().position(|choice| choice == day).map(|position| position as i64),
        false => date_number(day),
    };
    let mut spans = Vec::new();
    for (index, object) in items.iter().enumerate() {
        let Some(day) = object[day_field].as_str().and_then(day_number) else { continue };
        let path = Path::Index(path, index);
        spans.extend(spans_on(day, object, item, &path));
        if days.is_enum() {
            let week_before = spans_on(day - days.choices().count() as i64, object, item, &path);
            spans.extend(week_before.into_iter().filter(|span| span.end > 0));
        }
    }
    refuse_overlaps(spans, findings);
}

/// `disjoint`. Over several days, a second day shows whether a night runs into the next morning.
pub fn check_daily_spans(object: &Value, shape: &Shape, path: &Path, findings: &mut Findings) {
    if shape.properties.iter().any(|(name, field)| field.disjoint && object[name].is_array()) {
        let has_next_day = days_of(object, shape).is_some_and(|(first, last)| first < last);
        let spans = (0..=i64::from(has_next_day)).flat_map(|day| spans_on(day, object, shape, path));
        refuse_overlaps(spans.collect(), findings);
    }
}

/// `long_run`, over the days of all these objects.
pub fn warn_of_long_runs(objects: &[Value], shape: &'static Shape, findings: &mut Findings) {
    for (name, field) in &shape.properties {
        let Some(limit) = &field.long_run else { continue };
        let flagged = objects.iter().filter(|object| object[name] == true);
        let mut periods: Vec<_> = flagged.filter_map(|object| days_of(object, shape)).collect();
        periods.sort_unstable();
        periods.dedup_by(|next, run| {
            let continues = next.0 <= run.1 + 1;
            if continues {
                run.1 = run.1.max(next.1);
            }
            continues
        });
        if periods.iter().any(|(first, last)| last - first + 1 >= limit.days) {
            findings.warn(&limit.message);
        }
    }
}
