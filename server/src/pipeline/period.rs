//! A call's period: its defaults, its limit and what it is compared with.

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, ToSpan};
use serde::Serialize;
use serde_json::Value;

use super::arguments::take;
use crate::contract::{Compare, ErrorCode, Fault, Period, Tool, ToolError};
use crate::schema::time::{self, DayEdge, Written};
use crate::schema::{Format, Schema, field};

/// The period that a result covers, as its `meta` states it.
#[derive(Debug, Serialize)]
pub struct Covered {
    #[serde(skip_serializing_if = "Option::is_none")]
    since: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<Value>,
}

/// Fills in the request's period and holds it to the catalog's limit. A comparison states its own period, because
/// only Mappy knows how far its data reaches.
pub fn resolve(tool: &Tool, request: &mut Value, today: Date, zone: &TimeZone) -> Result<Option<Covered>, ToolError> {
    let Some(period) = &tool.limits.period else { return Ok(None) };
    let lifted = period.lifted_by.and_then(|name| take(request, name)) == Some(Value::Bool(true));
    let out_of_range = || Fault::new(period.since, "扱える日付の範囲を超えています。", "The date is out of range.");
    let until_was_given = field(request, period.until).is_some();
    if let Some(days) = period.default_days {
        fill_defaults(tool, period, request, days, today, zone).ok_or_else(out_of_range)?;
    }
    if let (Some(since), Some(until)) = (local(request, period.since), local(request, period.until)) {
        check_order(period, since, until, until_was_given)?;
        // Both ends count, so a period that ends just short of a whole day has that day.
        let days = since.duration_until(until).as_secs() / SignedDuration::from_hours(24).as_secs() + 1;
        let is_exact = since.time() == until.time() && !is_date(tool, period.until);
        let days = days - i64::from(is_exact);
        if let Some(most) = period.max_days.filter(|most| !lifted && days > i64::from(*most)) {
            let error = ErrorCode::PeriodTooLong.with("days", days).with("max_days", most);
            return Err(period.lifted_by.into_iter().fold(error, |error, name| error.with("lifted_by", name)));
        }
        if let Some(compare) = &period.compare {
            let by_year = matches!(compare, Compare::By(name) if request[*name] == "previous_year");
            let (since, until) = previous(since.date(), until.date(), by_year)
                .filter(|(since, _)| since.year() > 0)
                .ok_or_else(out_of_range)?;
            request["previous_since"] = since.to_string().into();
            request["previous_until"] = until.to_string().into();
        }
    }
    let covered =
        Covered { since: field(request, period.since).cloned(), until: field(request, period.until).cloned() };
    Ok(Some(covered).filter(|covered| period.compare.is_none() && (covered.since.is_some() || covered.until.is_some())))
}

fn fill_defaults(
    tool: &Tool,
    period: &Period,
    request: &mut Value,
    days: u32,
    today: Date,
    zone: &TimeZone,
) -> Option<()> {
    let fill = |request: &mut Value, name: &str, date: Date, edge| {
        if field(request, name).is_none() {
            let text = if is_date(tool, name) {
                date.to_string()
            } else {
                time::show(Written::Day(date).instant(zone, Some(edge))?, zone)
            };
            *name.split('.').fold(request, |value, name| &mut value[name]) = text.into();
        }
        Some(())
    };
    fill(request, period.until, today, DayEdge::End)?;
    let first = local(request, period.until)?
        .date()
        .checked_sub((i64::from(days) - 1).days())
        .ok()
        .filter(|first| first.year() >= 0)?;
    fill(request, period.since, first, DayEdge::Start)
}

fn check_order(period: &Period, since: DateTime, until: DateTime, until_was_given: bool) -> Result<(), Fault> {
    let Period { since: first, until: last, .. } = period;
    if since <= until {
        Ok(())
    } else if until_was_given {
        Err(Fault::new(last, format!("{first} 以降にしてください。"), format!("Must not come before {first}.")))
    } else {
        let today = until.date();
        Err(Fault::new(first, format!("今日（{today}）より後の日付です。"), format!("Comes after today, {today}.")))
    }
}

fn is_date(tool: &Tool, name: &str) -> bool {
    Schema::of(tool).arguments.at(name).is_some_and(|shape| shape.format == Some(Format::Date))
}

/// Clean arguments are in local time already.
fn local(request: &Value, name: &str) -> Option<DateTime> {
    Some(match Written::parse(field(request, name)?.as_str()?)? {
        Written::Day(date) => date.to_datetime(Time::midnight()),
        Written::Local(moment) | Written::WithOffset(moment, _) => moment,
    })
}

/// The period of the same length just before, or a year before. Whole months map to whole months.
fn previous(since: Date, until: Date, by_year: bool) -> Option<(Date, Date)> {
    let length = since.until(until).ok()?;
    if since.day() == 1 && until == until.last_of_month() {
        let months = i32::from(until.year() - since.year()) * 12 + i32::from(until.month() - since.month()) + 1;
        let back = if by_year { 12 } else { months }.months();
        return Some((since.checked_sub(back).ok()?, until.first_of_month().checked_sub(back).ok()?.last_of_month()));
    }
    let first = if by_year { since.checked_sub(1.year()) } else { since.yesterday().ok()?.checked_sub(length) }.ok()?;
    Some((first, first.checked_add(length).ok()?))
}
