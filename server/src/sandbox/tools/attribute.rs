//! attribute.list.

use super::prelude::*;

pub fn list(call: &Call, input: attribute_list::Input) -> Answer<attribute_list::Output> {
    let sql = format!(
        r#"SELECT id, name, choices AS "choices:json", count(*) AS location_count, id AS _1
           FROM attributes JOIN allowed_attributes ON attribute_id = id
           WHERE location_id {IN_LOCATIONS} AND (:q IS NULL OR has_words(name || ' ' || id, :q)) GROUP BY id"#
    );
    let locations = call.target(input.location_id, None)?;
    Ok(attribute_list::Output { attributes: call.page(&sql, Ascending(1), &params(call, &locations))? })
}
