//! Requests to check a tool with: the catalog's examples, rewritten with a tenant's own ids and recent dates.

use jiff::{Timestamp, ToSpan};
use serde_json::Value;

use super::tenant::{Fields, Tenant};
use crate::contract::{Effect, Tool};
use crate::pipeline::backend_request;
use crate::schema::Schema;

/// One review may have a reply and the next not, so a sample is tried on several objects.
const TRIES: usize = 8;

/// The requests to try for each sample, least filtered first. A sample that needs ids the tenant lacks is left out.
pub fn of(tool: &Tool, tenant: &Tenant) -> Vec<Vec<Fields>> {
    let mut samples = examples(tool);
    if tool.effect == Effect::Read {
        samples.splice(..0, samples.first().map(|first| required_only(tool, first)));
    }
    samples.dedup();
    let tries = |arguments: &Fields| {
        let mut tries: Vec<_> = (0..TRIES).filter_map(|nth| with_ids_of(tenant, nth, arguments)).collect();
        tries.dedup();
        tries.into_iter().filter_map(|arguments| request(tool, tenant, arguments)).collect::<Vec<_>>()
    };
    samples.iter().map(tries).filter(|tries| !tries.is_empty()).collect()
}

/// Whether a request uses a field or placeholder of a later phase than its tool's.
pub fn is_of_later_phase(tool: &Tool, tenant: &Tenant, request: &Fields) -> bool {
    let refusals = |phase| Schema::at_phase(tool, phase).check(&mut request.clone().into(), &tenant.zone).faults.len();
    refusals(Some(tool.phase)) > refusals(None)
}

pub fn examples(tool: &Tool) -> Vec<Fields> {
    tool.examples.iter().filter_map(|example| serde_json::from_str(example.input).ok()).collect()
}

pub fn required_only(tool: &Tool, arguments: &Fields) -> Fields {
    let mut kept = arguments.clone();
    kept.retain(|name, _| Schema::of(tool).arguments.required.contains(name));
    kept
}

/// What the server would send for these arguments, if it would accept them.
pub fn request(tool: &Tool, tenant: &Tenant, mut arguments: Fields) -> Option<Fields> {
    let today = tenant.zone.to_datetime(Timestamp::now()).date();
    if let Some(period) = tool.limits.period.as_ref().filter(|_| tool.effect == Effect::Read) {
        for (name, days_ago) in [(period.since, 28), (period.until, 1)] {
            arguments.entry(name).and_modify(|day| *day = today.saturating_sub(days_ago.days()).to_string().into());
        }
    }
    backend_request(tool, arguments, today, &tenant.zone).ok()
}

/// `review` for `review_id` and `review_ids`.
pub fn kind_of(field: &str) -> Option<&str> {
    field.strip_suffix("_id").or_else(|| field.strip_suffix("_ids"))
}

/// Calls `visit` with the kind and place of every id in the value.
pub fn each_id(value: &mut Value, kind: Option<&str>, visit: &mut impl FnMut(&str, &mut Value)) {
    match (value, kind) {
        (Value::Object(fields), _) => fields.iter_mut().for_each(|(name, field)| each_id(field, kind_of(name), visit)),
        (Value::Array(items), _) => items.iter_mut().for_each(|item| each_id(item, kind, visit)),
        (id, Some(kind)) => visit(kind, id),
        (_, None) => {}
    }
}

/// Each try uses different ids of the tenant. An id that would come twice makes a request that `request` refuses.
fn with_ids_of(tenant: &Tenant, nth: usize, arguments: &Fields) -> Option<Fields> {
    let (mut arguments, mut used, mut complete) = (Value::from(arguments.clone()), 0, true);
    each_id(&mut arguments, None, &mut |kind, id| {
        let own = tenant.ids(kind);
        match own.iter().cycle().nth(nth * own.len() / TRIES + used) {
            Some(own) => *id = own.clone(),
            None => complete = false,
        }
        used += 1;
    });
    serde_json::from_value(arguments).ok().filter(|_| complete)
}
