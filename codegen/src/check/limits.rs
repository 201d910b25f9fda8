//! Checks that each limit of a tool names inputs on which the server can enforce it.

use serde_json::Value;

use super::report::{At, Report};
use super::{rules, values};
use crate::fault::Code;
use crate::model::{Compare, Format, Period, RatePer, Schema, Tool, Type, Wait};

const COMPARISONS: [&str; 2] = ["previous_period", "previous_year"];
/// Clients and proxies give up on a call after about a minute.
const MAX_WAIT_SECONDS: u64 = 30;
const SECONDS_PER_DAY: f64 = 86_400.0;

pub fn check(tool: &Tool, at: &At, report: &mut Report) {
    let (input, limits) = (&tool.input, &tool.limits);
    if let Some(limit) = &limits.period {
        period(input, limit, &at.key("period"), report);
    }
    if let Some(name) = &limits.series {
        series(tool, name, &at.key("series"), report);
    }
    if let Some(name) = &limits.large_with {
        flag(input, name, &at.key("large_with"), report);
    }
    if let Some(limit) = &limits.wait {
        wait(tool, limit, &at.key("wait"), report);
    }
    for (key, is_set) in [("wait", limits.wait.is_some()), ("max_rows", limits.max_rows.is_some())] {
        if is_set && (tool.is_write() || tool.paged) {
            let message = format!("`{key}` has an effect only on a read that is not paged");
            report.add(&at.key(key).name(), Code::NotEnforced, message, "remove it");
        }
    }
    let sizes = [("series", &limits.series), ("large_with", &limits.large_with)];
    for (key, _) in sizes.into_iter().filter(|(_, field)| field.is_some() && tool.is_write()) {
        report.add(&at.key(key).name(), Code::NotEnforced, format!("`{key}` has no effect on a write"), "remove it");
    }
    if !tool.is_write() && limits.rate.as_ref().is_some_and(|rate| rate.per == RatePer::TargetUser) {
        // Counted before the backend has checked the caller's reach, it would let anyone use up another's allowance.
        let at = at.key("rate").key("per");
        report.add(&at, Code::NotEnforced, "only a write can be limited for each target user", "write `per: grant`");
    }
}

fn series(tool: &Tool, name: &str, at: &At, report: &mut Report) {
    if tool.paged {
        report.add(&at.name(), Code::NotEnforced, "a paged result is shortened, never refused", "remove `series`");
    }
    let Some(field) = rules::own_field(&tool.input, name, at, report) else { return };
    if field.choices.len() < 2 || (field.default.is_none() && !tool.input.is_required(name)) {
        let help = "name an `enum` that goes from fine to coarse, and is required or has a default";
        report.add(at, Code::WrongField, format!("`{name}` does not say how fine the series is"), help);
    }
}

fn wait(tool: &Tool, Wait { by, during }: &Wait, at: &At, report: &mut Report) {
    if let Some(field) = rules::own_field(&tool.input, by, &at.key("by"), report) {
        let max = field.maximum.as_ref().and_then(|max| max.as_u64());
        if field.ty != Type::Integer || max.is_none_or(|max| max > MAX_WAIT_SECONDS) {
            let help = format!("name an integer whose `maximum` is at most {MAX_WAIT_SECONDS}");
            report.add(&at.key("by"), Code::WrongField, format!("`{by}` does not bound the wait"), help);
        }
    }
    rules::condition(&tool.output, during, &at.key("while"), report);
    if during.matches.is_some() {
        let at = at.key("while").key("matches").name();
        report.add(&at, Code::NotEnforced, "`matches` cannot end a wait", "use `in`, or the field alone");
    }
}

fn flag(input: &Schema, name: &str, at: &At, report: &mut Report) {
    if let Some(field) = rules::own_field(input, name, at, report) {
        rules::expect_type(field, name, &[Type::Boolean], at, report);
    }
}

fn period(input: &Schema, period: &Period, at: &At, report: &mut Report) {
    let [since, until] = [("since", &period.since), ("until", &period.until)].map(|(key, path)| {
        let field = rules::field(input, path, &at.key(key), report)?;
        end(input, period, path, field, &at.key(key), report);
        field.format
    });
    if since.zip(until).is_some_and(|(since, until)| since != until) || period.since == period.until {
        let help = "name two dates, or two date-times";
        report.add(at, Code::WrongField, "these two fields do not make a period", help);
    }
    if let (Some(default), Some(max)) = (period.default_days, period.max_days)
        && default > max
    {
        let message = format!("the default of {default} days is above the maximum of {max}");
        report.add(&at.key("default_days"), Code::Contradiction, message, "correct one of them");
    }
    if let Some(name) = &period.lifted_by {
        flag(input, name, &at.key("lifted_by"), report);
        if period.max_days.is_none() && !report.is_filler(&at.key("max_days")) {
            report.add(&at.key("lifted_by").name(), Code::NotEnforced, "there is no limit to lift", "add `max_days`");
        }
    }
    if let Some(Compare::By(name)) = &period.compare {
        let at = at.key("compare").key("by");
        if let Some(field) = rules::own_field(input, name, &at, report)
            && (field.choices.is_empty() || !field.choices.iter().all(|choice| COMPARISONS.contains(&&**choice)))
        {
            let help = format!("give it `enum: [{}]`", COMPARISONS.join(", "));
            report.add(&at, Code::WrongField, format!("`{name}` does not choose an earlier period"), help);
        }
    }
}

fn end(input: &Schema, period: &Period, path: &str, field: &Schema, at: &At, report: &mut Report) {
    let (formats, help): (&[Format], _) = match period.compare {
        Some(_) => (&[Format::Date], "periods are compared by whole days: give it `format: date`"),
        None => (&[Format::Date, Format::DateTime], "give it `format: date` or `format: date-time`"),
    };
    if !field.format.is_some_and(|format| formats.contains(&format)) && !field.has_fault {
        report.add(at, Code::WrongField, format!("`{path}` cannot be an end of this period"), help);
    }
    let (parent, name) =
        path.rsplit_once('.').map_or((Some(input), path), |(parent, name)| (input.field(parent), name));
    let is_always_known = period.default_days.is_some() || parent.is_some_and(|parent| parent.is_required(name));
    if !is_always_known && (period.max_days.is_some() || period.compare.is_some()) && !input.has_fault {
        let message = format!("`{path}` may be left out, and the period then has no length");
        report.add(at, Code::NotEnforced, message, "make it required, or add `default_days`");
    }
    if period.default_days.is_some() && path.contains('.') {
        let message = format!("the server fills in no default for the nested field `{path}`");
        report.add(at, Code::NotEnforced, message, "move it to the top of the input, or remove `default_days`");
    }
}

/// Checks the period of an example's input.
pub fn example(tool: &Tool, input: &Value, at: &At, report: &mut Report) {
    let Some(period) = &tool.limits.period else { return };
    let [since, until] = [&period.since, &period.until].map(|path| {
        let field = tool.input.field(path)?;
        Some((field, values::magnitude(field, path.split('.').try_fold(input, |value, name| value.get(name))?)?))
    });
    let (Some((field, since)), Some((_, until))) = (since, until) else { return };
    // A date is a whole day, and both ends count.
    let days = (until - since) / SECONDS_PER_DAY + if field.format == Some(Format::Date) { 1.0 } else { 0.0 };
    let is_lifted = period.lifted_by.as_ref().is_some_and(|flag| input[flag] == true);
    let cause = match period.max_days {
        _ if until < since => "ends before it begins".to_owned(),
        Some(max) if days > f64::from(max) && !is_lifted => format!("is longer than {max} days"),
        _ => return,
    };
    let at = at.below(&format!("/{}", period.until.replace('.', "/")));
    report.add(&at, Code::BadExample, format!("the example's period {cause}"), "correct its dates");
}
