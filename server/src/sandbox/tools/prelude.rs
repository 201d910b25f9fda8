//! What nearly every tool's function uses.

use serde::de::DeserializeOwned;
pub use serde_json::{Value, json};

pub use crate::contract::*;
use crate::sandbox::call::Request;
pub use crate::sandbox::call::{Call, instant};
pub use crate::sandbox::paging::Order::{Ascending, Descending};
pub use crate::sandbox::refusal::{Answer, Refusal};
pub use crate::sandbox::tenancy::Target;
pub use crate::sandbox::writes::batch::run_now;
pub use crate::sandbox::writes::{Action, Intent, Plan, Reason, Step};
use crate::schema::Schema;

/// Follows a column to keep the rows of the locations in the parameter `:locations`.
pub const IN_LOCATIONS: &str = "IN (SELECT value FROM json_each(:locations))";

/// The input's fields as query parameters, an absent one as null, and beside them `:locations` and `:now`.
pub fn params(call: &Call, locations: &[i64]) -> Value {
    let Request { tool, input, .. } = call.request;
    let fields = Schema::of(tool).arguments.properties.keys();
    let mut params: Value = fields.map(|name| (name.to_string(), input[name.to_string()].clone())).collect();
    (params["locations"], params["now"]) = (locations.into(), call.now().as_second().into());
    params
}

/// The row that `select` finds for `:id` among the call's locations. One out of reach counts as not found.
pub fn find<T: DeserializeOwned>(call: &Call, select: &str, field: &str, id: i64) -> Answer<T> {
    let (sql, params) =
        (format!("{select} AND location_id {IN_LOCATIONS}"), json!({"id": id, "locations": call.locations.ids}));
    call.db.first(&sql, &params)?.ok_or_else(|| Refusal::not_found(field, id))
}

/// The location of the row of `table` that a write names. One out of reach counts as not found.
pub fn target_of(call: &Call, table: &str, field: &str, id: i64) -> Answer<Target> {
    let user_id = call.account()?.id;
    let location =
        call.db.column(&format!("SELECT location_id FROM {table} WHERE id = :id"), &json!({"id": id}))?.pop();
    let location = location.filter(|location| call.locations.has(*location));
    location.map(|location_id| Target { user_id, location_id }).ok_or_else(|| Refusal::not_found(field, id))
}

/// The rows that the inputs `top` and `offset` ask for.
pub fn window<T>(rows: Vec<T>, top: i64, offset: Option<i64>) -> impl Iterator<Item = T> {
    let count = |asked: i64| usize::try_from(asked).unwrap_or_default();
    rows.into_iter().skip(offset.map_or(0, count)).take(count(top))
}

/// Whether the input's list `metrics` has this one. Without the list, all are wanted.
pub fn wants(call: &Call, metric: &str) -> bool {
    call.request.input["metrics"].as_array().is_none_or(|metrics| metrics.iter().any(|wanted| wanted == metric))
}
