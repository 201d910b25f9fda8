//! A location's listing: location.list, location.get, location.update and location.hours.set.

use jiff::ToSpan;

use super::prelude::*;
use crate::sandbox::writes::ListingEdit;

const IDENTITY: &str = "id, 'locations/' || google_id AS name, title, address, store_code,
                        categories ->> 0 AS primary_category, data_source";
const WEEK: [&str; 7] = ["MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"];

pub fn list(call: &Call, input: location_list::Input) -> Answer<location_list::Output> {
    let sql = format!(
        "SELECT {IDENTITY}, 'https://reviews.example.com/write/' || google_id AS new_review_uri, id AS _1 FROM locations
         WHERE id {IN_LOCATIONS} AND (:store_code IS NULL OR fold(store_code) = fold(:store_code))
           AND (:q IS NULL OR has_words(title, :q))"
    );
    let locations = call.target(None, input.group_id)?;
    Ok(location_list::Output { locations: call.page(&sql, Ascending(1), &params(call, &locations))? })
}

pub fn get(call: &Call, input: location_get::Input) -> Answer<location_get::Output> {
    call.locations.require(call.db, input.location_id)?;
    let sql = format!(
        r#"SELECT {IDENTITY}, categories AS "categories:json", phone_numbers AS "phone_numbers:json", website_uri,
             description, regular_hours AS "regular_hours:json", latlng AS "latlng:json",
             (SELECT json_group_array(json_object('date', day, 'closed', json(iif(open IS NULL, 'true', 'false')),
                                                  'open', open, 'close', close) ORDER BY day)
              FROM special_hours WHERE location_id = id) AS "special_hours:json",
             (SELECT raw FROM location_raw WHERE :include_raw AND location_id = id) AS "raw:json"
           FROM locations WHERE id = :location_id"#
    );
    call.db.one(&sql, &params(call, &[]))
}

pub fn plan_update(call: &Call, input: location_update::Input) -> Answer<Plan> {
    let mut changes = serde_json::to_value(&input.changes)?;
    let mut take_list = |name: &str| match changes.as_object_mut().and_then(|fields| fields.shift_remove(name)) {
        Some(Value::Array(items)) => items,
        _ => Vec::new(),
    };
    let mut edit = ListingEdit::default();
    for day in take_list("special_hours_set") {
        edit.set_day(serde_json::from_value(day["date"].clone())?, day["open"].as_str(), day["close"].as_str());
    }
    for date in take_list("special_hours_remove") {
        if let Some(Some(_)) = edit.special_hours.insert(serde_json::from_value(date)?, None) {
            let message = call.say("同じ日を設定と解除の両方に指定しています。", "A day is both set and removed.");
            return Err(Refusal::invalid("input.changes.special_hours_remove", message));
        }
    }
    for field in take_list("clear").iter().filter_map(Value::as_str) {
        changes[field] = if field == "phone_numbers" { json!([]) } else { Value::Null };
    }
    if let Some(Value::Array(periods)) = changes.pointer_mut("/regular_hours/periods") {
        periods.sort_by_key(|period| (WEEK.iter().position(|day| period["day"] == *day), period["open"].to_string()));
    }
    edit.fields = serde_json::from_value(changes)?;

    let days = edit.special_hours.keys().map(ToString::to_string);
    let mut plan = Plan::new(&edit.fields.keys().cloned().chain(days).collect::<Vec<_>>().join(", "));
    add_edit(&mut plan, call, input.location_id, edit, "input.changes.special_hours_set")?;
    if plan.changes.is_empty() {
        plan.warn(None, call.say("すでに指定どおりの内容です。", "The store has these values already."));
    }
    Ok(plan)
}

/// Google takes special hours only for a location that has regular hours. The error names `field`.
fn add_edit(plan: &mut Plan, call: &Call, location: i64, edit: ListingEdit, field: &str) -> Answer<()> {
    let sets_days = edit.special_hours.values().any(Option::is_some);
    let has_new_week = edit.fields.get("regular_hours").map(Value::is_object);
    // This comes first, since it refuses a location that is out of reach.
    plan.add(call, location, Action::EditListing(edit))?;
    let sql = r#"SELECT regular_hours IS NOT NULL AS "has:bool" FROM locations WHERE id = :location"#;
    if sets_days && !has_new_week.map_or_else(|| call.db.value(sql, &json!({"location": location})), Ok)? {
        let ja = format!("店舗 {location} には通常の営業時間がありません。特別営業時間の前に設定してください。");
        let en = format!("Store {location} has no regular hours, and needs them before special hours.");
        return Err(Refusal::invalid(field, call.say(&ja, &en)));
    }
    Ok(())
}

pub fn update(call: &Call, plan: &Plan) -> Answer<location_update::Output> {
    plan.run(call)?;
    // Google shows new hours at once, and reviews any other change first.
    let sql = r#"SELECT id AS location_id, title AS location_title,
                   (SELECT json_group_array(json_remove(value, '$.location_ids')) FROM json_each(:changes)) AS "changes:json",
                   EXISTS (SELECT 1 FROM json_each(:changes) WHERE value ->> 'field' NOT GLOB '*_hours') AS "pending_review:bool"
                 FROM locations WHERE id = :id"#;
    call.db.one(sql, &json!({"id": plan.locations.first(), "changes": plan.changes}))
}

pub fn plan_hours(call: &Call, input: location_hours_set::Input) -> Answer<Plan> {
    let (open, close) = input.hours.as_ref().map(|hours| (hours.open.as_str(), hours.close.as_str())).unzip();
    let mut edit = ListingEdit::default();
    for date in input.from.series(1.day()).take_while(|date| *date <= input.to) {
        edit.set_day(date, open, close);
    }
    let hours = open.zip(close).map_or("closed".into(), |(open, close)| format!("{open}-{close}"));
    let mut plan = Plan::new(&format!("{} - {}: {hours}", input.from, input.to));
    for location in input.location_ids.unwrap_or_default() {
        add_edit(&mut plan, call, location, edit.clone(), "input.location_ids")?;
    }
    if input.from < call.db.day_of(call.now()) {
        plan.warn(
            None,
            call.say(
                "過去の日付が含まれています。年を確認してください。",
                "Some of these days are past. Check the year.",
            ),
        );
    }
    Ok(plan)
}
