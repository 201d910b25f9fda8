//! A call's period: its defaults, its limit and what it is compared with.

use jiff::civil::{Date, DateTime, Time, date};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, ToSpan};
use serde::Serialize;
use serde_json::Value;

use super::arguments::take;
use crate::contract::{Compare, ErrorCode, Fault, Language, Period, Tool, ToolError};
use crate::schema::time::{self, DayEdge, ParsedTime};
use crate::schema::{Format, Schema, field};

/// Where "all time" begins. Mappy always gets both ends of a period that has a default.
const FIRST_DAY: Date = date(1970, 1, 1);

/// The period that a result covers, as its `meta` states it.
#[derive(Debug, Serialize)]
pub struct Covered {
    #[serde(skip_serializing_if = "Option::is_none")]
    since: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<Value>,
    /// Its length, if the caller did not choose where it starts.
    #[serde(skip)]
    default_days: Option<u32>,
}

impl Covered {
    /// Says that the default period left older matches out, so that the total is not read as all-time.
    pub fn notice(&self, tool: &Tool, language: Language) -> Option<String> {
        let (days, Period { since, lifted_by, .. }) = (self.default_days?, tool.limits.period.as_ref()?);
        let (ja, en) = lifted_by
            .map(|flag| (format!("（全期間は {flag}: true）"), format!(", or {flag}: true for all time")))
            .unwrap_or_default();
        Some(language.choose(
            &format!("既定の {days} 日間のみの結果で、それ以前は一覧にも件数にも含みません。さかのぼるには {since} を指定します{ja}。"),
            &format!("Only the default {days} days: anything older is not listed or counted. Give {since} to go back{en}."),
        ))
    }
}

/// Fills in the request's period and enforces the catalog's limit. A comparison states its own period, because only
/// Mappy knows how far its data reaches.
pub fn resolve(tool: &Tool, request: &mut Value, today: Date, zone: &TimeZone) -> Result<Option<Covered>, ToolError> {
    let Some(period) = &tool.limits.period else { return Ok(None) };
    let lifted = period.lifted_by.and_then(|name| take(request, name)) == Some(Value::Bool(true));
    let out_of_range = || Fault::new(period.since, "扱える日付の範囲を超えています。", "The date is out of range.");
    let until_was_given = field(request, period.until).is_some();
    let since_is_default = period.default_days.is_some() && field(request, period.since).is_none();
    let default_days = period.default_days.filter(|_| since_is_default && !lifted);
    if period.default_days.is_some() {
        fill_defaults(tool, period, request, default_days, today, zone).ok_or_else(out_of_range)?;
    }
    if let (Some(since), Some(until)) = (local(request, period.since), local(request, period.until)) {
        check_order(period, since, until, until_was_given)?;
        // Both ends count, so a period that ends just short of a whole day has that day.
        let days = since.duration_until(until).as_secs() / SignedDuration::from_hours(24).as_secs() + 1;
        let is_exact = since.time() == until.time() && !is_date(tool, period.until);
        let days = days - i64::from(is_exact);
        if let Some(max) = period.max_days.filter(|max| !lifted && days > i64::from(*max)) {
            let error = ErrorCode::PeriodTooLong.with("days", days).with("max_days", max);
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
    let since = field(request, period.since).filter(|_| !(since_is_default && lifted)).cloned();
    let covered = Covered { since, until: field(request, period.until).cloned(), default_days };
    Ok(Some(covered).filter(|covered| period.compare.is_none() && (covered.since.is_some() || covered.until.is_some())))
}

/// Without `days`, a missing start is the beginning of all time.
fn fill_defaults(
    tool: &Tool,
    period: &Period,
    request: &mut Value,
    days: Option<u32>,
    today: Date,
    zone: &TimeZone,
) -> Option<()> {
    let fill = |request: &mut Value, name: &str, date: Date, edge| {
        if field(request, name).is_none() {
            let text = if is_date(tool, name) {
                date.to_string()
            } else {
                time::show(ParsedTime::Day(date).instant(zone, Some(edge))?, zone)
            };
            *name.split('.').fold(request, |value, name| &mut value[name]) = text.into();
        }
        Some(())
    };
    fill(request, period.until, today, DayEdge::End)?;
    let last = local(request, period.until)?.date();
    let first = match days {
        Some(days) => last.checked_sub((i64::from(days) - 1).days()).ok().filter(|first| first.year() >= 0)?,
        None => FIRST_DAY.min(last),
    };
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
    Some(match ParsedTime::parse(field(request, name)?.as_str()?)? {
        ParsedTime::Day(date) => date.to_datetime(Time::midnight()),
        ParsedTime::Local(moment) | ParsedTime::WithOffset(moment, _) => moment,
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
