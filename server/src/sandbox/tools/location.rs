//! location.list and location.get.

use super::prelude::*;
use crate::sandbox::writes::{LISTING_COLUMNS, LISTING_DETAILS};

const IDENTITY: &str = "id, 'locations/' || google_id AS name, title, address, store_code,
                        categories ->> 0 AS primary_category, data_source";

pub fn list(call: &Call, input: location_list::Input) -> Answer<location_list::Output> {
    let details = if input.fields.is_some() { format!("{LISTING_DETAILS},") } else { String::new() };
    let sql = format!(
        "SELECT {IDENTITY}, 'https://reviews.example.com/write/' || google_id AS new_review_uri, {details} id AS _1
         FROM locations WHERE id {IN_LOCATIONS} AND (:store_code IS NULL OR fold(store_code) = fold(:store_code))
           AND (:q IS NULL OR has_words(title, :q))"
    );
    let locations = call.target(None, input.group_id)?;
    Ok(location_list::Output { locations: call.page(&sql, Ascending(1), &params(call, &locations))? })
}

pub fn get(call: &Call, input: location_get::Input) -> Answer<location_get::Output> {
    call.locations.require(call.db, input.location_id)?;
    let sql = format!(
        r#"SELECT {IDENTITY}, categories AS "categories:json", {LISTING_DETAILS}, {LISTING_COLUMNS}, latlng AS "latlng:json",
             (SELECT json_group_array(field ORDER BY field) FROM pending_edits
              WHERE location_id = id AND until > :now) AS "pending_edits:json",
             (SELECT json_group_array(json_object('field', field, 'value', json(value)) ORDER BY field) FROM google_edits
              WHERE location_id = id) AS "google_edits:json",
             (SELECT raw FROM location_raw WHERE :include_raw AND location_id = id) AS "raw:json"
           FROM locations WHERE id = :location_id"#
    );
    call.db.one(&sql, &params(call, &[]))
}
