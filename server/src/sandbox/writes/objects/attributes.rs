//! A listing's attributes. Which ones it may have depends on its main category.

use serde_json::{Value, json};
use url::Url;

use crate::sandbox::db::Db;
use crate::sandbox::refusal::Answer;
use crate::sandbox::writes::change::{ATTRIBUTES, FieldChange, rows, rows_of};
use crate::sandbox::writes::reason::Reason;

/// A column of a query on `locations`: the attributes that it may have, each with `id`, `name` and `choices`.
pub const OPTIONS: &str = r#"(SELECT json_group_array(json_object('id', a.id, 'name', name, 'choices', json(choices)))
    FROM attributes a JOIN allowed_attributes ON attribute_id = a.id
    WHERE location_id = locations.id) AS "attribute_options:json""#;

/// Each of `asked` has an `id`, and a `value` unless it is to be unset. `listing` has `OPTIONS`.
pub fn change(asked: &[Value], listing: &Value) -> Result<FieldChange, Reason> {
    let ids = asked.iter().filter_map(|attribute| attribute["id"].as_str()).collect();
    let before = rows_of(ATTRIBUTES, &listing[ATTRIBUTES], &ids);
    let mut after = Vec::new();
    for attribute in asked {
        let named = |list| rows(list).iter().find(|row: &&Value| row["id"] == attribute["id"]);
        match (named(&listing["attribute_options"]), attribute["value"].as_str()) {
            (Some(option), Some(value)) if takes(option, value) => {
                after.push(json!({"id": option["id"], "name": option["name"], "value": value}));
            }
            // One that the category no longer allows can still be unset.
            (option, None) if option.or(named(&before)).is_some() => {}
            _ => return Err(Reason::InvalidAttribute),
        }
    }
    after.sort_by(|a, b| a["id"].as_str().cmp(&b["id"].as_str()));
    Ok(FieldChange::new(ATTRIBUTES, before, after.into()))
}

fn takes(option: &Value, value: &str) -> bool {
    match option["choices"].as_array() {
        Some(choices) => choices.iter().any(|choice| choice == value),
        None => {
            let is_web = ["https://", "http://"].iter().any(|scheme| value.starts_with(scheme));
            is_web && !value.contains(char::is_whitespace) && Url::parse(value).is_ok()
        }
    }
}

pub fn record(db: Db, params: &Value) -> Answer<()> {
    let sql = "DELETE FROM location_attributes
               WHERE location_id = :location AND attribute_id IN (SELECT value ->> 'id' FROM json_each(:before))";
    db.run(sql, params)?;
    let sql =
        "REPLACE INTO location_attributes SELECT :location, value ->> 'id', value ->> 'value' FROM json_each(:after)";
    db.run(sql, params).map(drop)
}
