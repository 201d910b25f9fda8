//! Edits of listings: location.update, location.update_many and location.hours.set.

use std::collections::BTreeSet;
use std::slice;

use jiff::ToSpan;

use super::prelude::*;
use crate::sandbox::selector;
use crate::sandbox::writes::ListingEdit;

const WEEK: [&str; 7] = ["MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"];

/// `changes` is a listing's, and an error names it as `path`.
fn edit_from(call: &Call, changes: &Value, path: &str) -> Answer<ListingEdit> {
    let mut changes = changes.clone();
    let mut take_list = |name: &str| match changes.as_object_mut().and_then(|fields| fields.shift_remove(name)) {
        Some(Value::Array(items)) => items,
        _ => Vec::new(),
    };
    let mut edit = ListingEdit::default();
    for day in take_list("special_hours_set") {
        edit.set_day(day["date"].as_str().unwrap_or_default(), spans_of(&day, &day));
    }
    for date in take_list("special_hours_remove").iter().filter_map(Value::as_str) {
        if edit.special_hours.insert(date.into(), Vec::new()).is_some_and(|rows| !rows.is_empty()) {
            let message = call.say("同じ日を設定と解除の両方に指定しています。", "A day is both set and removed.");
            return Err(Refusal::invalid(&format!("{path}.special_hours_remove"), message));
        }
    }
    for field in take_list("clear").iter().filter_map(Value::as_str) {
        changes[field] = if field == "phone_numbers" { json!([]) } else { Value::Null };
    }
    if let Some(Value::Array(periods)) = changes.pointer_mut("/regular_hours/periods") {
        periods.sort_by_key(|period| (WEEK.iter().position(|day| period["day"] == *day), period["open"].to_string()));
    }
    edit.fields = serde_json::from_value(changes)?;
    Ok(edit)
}

/// A day has `spans`, or the one span `hours`, or is closed.
fn spans_of<'a>(day: &'a Value, hours: &'a Value) -> &'a [Value] {
    match day["spans"].as_array() {
        Some(spans) => spans,
        None if hours["open"].is_string() => slice::from_ref(hours),
        None => &[],
    }
}

/// The summary is the fields and dates, unless one is given.
fn plan_edits(call: &Call, summary: Option<String>, edits: Vec<(Target, ListingEdit)>) -> Answer<Plan> {
    let summary = summary.unwrap_or_else(|| {
        let fields: BTreeSet<_> = edits.iter().flat_map(|(_, edit)| edit.fields.keys()).collect();
        let dates: BTreeSet<_> = edits.iter().flat_map(|(_, edit)| edit.special_hours.keys()).collect();
        fields.into_iter().chain(dates).map(String::as_str).collect::<Vec<_>>().join(", ")
    });
    let mut plan = Plan::new(&summary);
    for (target, edit) in edits {
        let step = Step::new(target, Action::UpdateListing, None, Intent::Listing(edit));
        plan.add(call, format!("location:{}", target.location_id), step)?;
    }
    Ok(plan)
}

fn at_each_target(call: &Call, edit: ListingEdit) -> Answer<Vec<(Target, ListingEdit)>> {
    Ok(selector::targets(call)?.into_iter().map(|target| (target, edit.clone())).collect())
}

pub fn plan_update(call: &Call, input: location_update::Input) -> Answer<Plan> {
    let edit = edit_from(call, &serde_json::to_value(&input.changes)?, "input.changes")?;
    let mut plan = plan_edits(call, None, vec![(call.own(input.location_id)?, edit)])?;
    if plan.skips_for(Reason::NoRegularHours) && call.approved.is_none() {
        let message = Reason::NoRegularHours.message(call.request.language);
        return Err(Refusal::invalid("input.changes.special_hours_set", message));
    }
    if plan.skips_for(Reason::Unchanged) {
        plan.warn_of(call, input.location_id, Reason::Unchanged);
    }
    Ok(plan)
}

pub fn update(call: &Call, plan: &Plan) -> Answer<location_update::Output> {
    run_now(call, plan, "input.changes")?;
    // Google shows new hours at once, and reviews any other change first.
    let sql = r#"SELECT location_id, title AS location_title, changes AS "changes:json",
                   EXISTS (SELECT 1 FROM json_each(changes) WHERE value ->> 'field' NOT GLOB '*_hours') AS "pending_review:bool"
                 FROM items JOIN locations l ON l.id = location_id WHERE operation_id = :id"#;
    call.db.one(sql, &json!({"id": call.operation_id}))
}

pub fn plan_update_many(call: &Call, input: location_update_many::Input) -> Answer<Plan> {
    let Some(items) = input.items else {
        let edit = edit_from(call, &serde_json::to_value(&input.changes)?, "input.changes")?;
        return plan_edits(call, None, at_each_target(call, edit)?);
    };
    let mut edits = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let edit = edit_from(call, &serde_json::to_value(&item.changes)?, &format!("input.items.{index}.changes"))?;
        edits.extend(call.unless_gone(call.own(item.location_id))?.map(|target| (target, edit)));
    }
    plan_edits(call, None, edits)
}

pub fn plan_hours(call: &Call, input: location_hours_set::Input) -> Answer<Plan> {
    let asked = &call.request.input;
    let (spans, is_normal) = (spans_of(asked, &asked["hours"]), asked["normal"] == true);
    let mut edit = ListingEdit::default();
    for date in input.from.series(1.day()).take_while(|date| *date <= input.to).map(|date| date.to_string()) {
        if is_normal {
            edit.special_hours.insert(date, Vec::new());
        } else {
            edit.set_day(&date, spans);
        }
    }
    let shown = |span: &Value| ["open", "close"].map(|end| span[end].as_str().unwrap_or_default()).join("-");
    let hours = match spans {
        [] if is_normal => "normal".into(),
        [] => "closed".into(),
        spans => spans.iter().map(shown).collect::<Vec<_>>().join(", "),
    };
    let summary = format!("{} - {}: {hours}", input.from, input.to);
    let mut plan = plan_edits(call, Some(summary), at_each_target(call, edit)?)?;
    if input.from < call.db.day_of(call.now()) {
        let ja = "過去の日付が含まれています。年を確認してください。";
        plan.warn(call.say(ja, "Some of these days are past. Check the year."));
    }
    Ok(plan)
}
