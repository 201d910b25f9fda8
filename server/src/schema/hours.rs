//! Opening hours: how long a span may last, and that no two cover the same minute.

use jiff::civil::Date;
use serde_json::Value;

use super::Findings;
use super::path::Path;
use super::shape::Shape;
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

/// `disjoint_by`. Days are dates, or else an enum of weekdays, whose last is followed by its first.
pub fn check_overlaps(items: &[Value], item: &Shape, day_field: &str, path: &Path, findings: &mut Findings) {
    let (Some((closing, field)), Some(days)) = (closing_field(item), item.properties.get(day_field)) else { return };
    let week = days.choices().count() as i64 * DAY;
    let day_number = |day: &str| match days.is_enum() {
        true => days.choices().position(|choice| choice == day).map(|position| position as i64),
        false => day.parse::<Date>().ok().map(|date| date.duration_since(Date::ZERO).as_hours() / 24),
    };
    let mut spans = Vec::new();
    for (index, object) in items.iter().enumerate() {
        let day = object[day_field].as_str().and_then(day_number);
        let (Some(day), Some(Span { start, end })) = (day, Span::of(object, closing, field)) else { continue };
        spans.push((day * DAY + start, day * DAY + end, index));
        if days.is_enum() && day * DAY + end > week {
            spans.push((day * DAY + start - week, day * DAY + end - week, index));
        }
    }
    spans.sort_unstable();
    for pair in spans.windows(2) {
        let ((_, earlier_end, earlier), (start, _, index)) = (pair[0], pair[1]);
        if start < earlier_end && !findings.is_full() {
            let other = Path::Index(path, earlier);
            let (ja, en) = (format!("{other} と時間が重なっています。"), format!("Overlaps {other}."));
            findings.fault(Fault::new(Path::Index(path, index), ja, en));
        }
    }
}
