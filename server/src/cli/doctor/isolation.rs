//! Whether one tenant can see or touch another's data through a tool.

use std::collections::BTreeSet;

use serde_json::Value;

use super::report::Finding;
use super::samples::{self, each_id, kind_of};
use super::tenant::{Fetched, Fields, LOCATION, Served, Tenant, ask, kind_listed_by};
use crate::backend::Backend;
use crate::contract::{ErrorCode, Tool};
use crate::schema::{Schema, ValueKind};

const REFUSALS: [ErrorCode; 4] =
    [ErrorCode::ForbiddenUser, ErrorCode::ForbiddenLocation, ErrorCode::InvalidGroup, ErrorCode::NotFound];
/// Errors that only an object which was found can give.
const ADMISSIONS: [ErrorCode; 4] =
    [ErrorCode::ReplyExists, ErrorCode::CustomerMedia, ErrorCode::NothingToDo, ErrorCode::NotUndoable];

/// Google's own list, which is the same for every tenant.
const SHARED_KIND: &str = "attribute";

/// `request` is one of the first tenant's own.
pub async fn check(
    backend: &Backend,
    tool: &Tool,
    [us, them]: [&Tenant; 2],
    request: &Fields,
    served: &[Served],
) -> Finding {
    let mut finding = Finding::new("isolation");
    let ours = served.iter().map(|(_, answer)| answer).chain(us.listed.get(&tool.id)).map(|answer| (answer, us, them));
    for (answer, viewer, owner) in ours.chain(them.listed.get(&tool.id).map(|answer| (answer, them, us))) {
        if let Some(location) = foreign_location(answer, viewer, owner) {
            let (viewer, owner) = (viewer.user_id(), owner.user_id());
            finding = finding.fail(format_args!("tenant leak: user {viewer} is shown user {owner}'s store {location}"));
        }
    }
    if let Some(kind) = kind_listed_by(tool).filter(|kind| *kind != SHARED_KIND)
        && let Some(id) = us.ids(kind).iter().find(|id| them.ids(kind).contains(id))
    {
        finding =
            finding.fail(format_args!("tenant leak: both users are shown {kind} {id}, or they are not unrelated"));
    }
    for kind in kinds_taken(tool, request) {
        // Where only the first tenant has one, such as a batch, the second asks for it.
        let pair = if kind != "user" && only_theirs(&kind, us, them).is_empty() { [them, us] } else { [us, them] };
        // A rule may need other fields beside an id of this kind, so a request that has one is best.
        let own = served.iter().map(|(request, _)| request).find(|request| kinds_in(request).contains(&kind));
        finding = try_their_id(backend, tool, pair, own.unwrap_or(request), &kind, finding).await;
    }
    finding
}

fn only_theirs<'a>(kind: &str, us: &Tenant, them: &'a Tenant) -> Vec<&'a Value> {
    them.ids(kind).iter().filter(|id| !us.ids(kind).contains(id)).collect()
}

fn foreign_location(answer: &Fetched, viewer: &Tenant, owner: &Tenant) -> Option<Value> {
    let (foreign, mut found) = (only_theirs(LOCATION, viewer, owner), None);
    each_id(&mut answer.data.clone(), None, &mut |kind, id| {
        if kind == LOCATION && foreign.contains(&&*id) {
            found.get_or_insert_with(|| id.clone());
        }
    });
    found
}

fn kinds_taken(tool: &Tool, request: &Fields) -> BTreeSet<String> {
    let at_the_top = Schema::of(tool).arguments.properties.keys().filter_map(|name| kind_of(name));
    at_the_top.map(str::to_owned).chain(kinds_in(request)).collect()
}

fn kinds_in(request: &Fields) -> BTreeSet<String> {
    let mut kinds = BTreeSet::new();
    each_id(&mut request.clone().into(), None, &mut |kind, _| kinds.extend([kind.to_owned()]));
    kinds
}

async fn try_their_id(
    backend: &Backend,
    tool: &Tool,
    [us, them]: [&Tenant; 2],
    own: &Fields,
    kind: &str,
    finding: Finding,
) -> Finding {
    let their_user = Value::from(them.user_id());
    let id = if kind == "user" { Some(&their_user) } else { only_theirs(kind, us, them).first().copied() };
    let Some(id) = id else {
        return finding.warn(format_args!("{kind}_id was not tried: no list shows one that only one of the users has"));
    };
    let what = format!("user {}'s request for user {}'s {kind} {id}", us.user_id(), them.user_id());
    let Some(request) = with_id(tool, us, own, kind, id) else {
        return finding.warn(format_args!("{what} could not be built"));
    };
    match ask(backend, &us.caller, tool, &request).await {
        Err(error) if REFUSALS.contains(&error.code) => finding,
        // An empty result for a filter leaks nothing, but a request for another user must be refused.
        Ok(answer) if tool.paged && kind != "user" && answer.rows().is_empty() => finding,
        Ok(_) => finding.fail(format_args!("tenant leak: {what} was served")),
        Err(error) if ADMISSIONS.contains(&error.code) => {
            finding.fail(format_args!("tenant leak: {what} found it, and answered {}", error.name()))
        }
        Err(error) => finding.warn(format_args!("{what} proved nothing: {error}")),
    }
}

/// The request with their id in place of its first of that kind, or else added to it.
fn with_id(tool: &Tool, us: &Tenant, own: &Fields, kind: &str, id: &Value) -> Option<Fields> {
    let (mut swapped, mut unused) = (Value::from(own.clone()), Some(id));
    each_id(&mut swapped, None, &mut |found, place| {
        if let Some(id) = unused.take_if(|_| found == kind) {
            *place = id.clone();
        }
    });
    if unused.is_none() {
        return serde_json::from_value(swapped).ok();
    }
    let (name, field) = Schema::of(tool).arguments.properties.iter().find(|(name, _)| kind_of(name) == Some(kind))?;
    let added = (name.clone(), if field.kind() == ValueKind::Array { vec![id.clone()].into() } else { id.clone() });
    if kind == "user" {
        return Some(own.clone().into_iter().chain([added]).collect());
    }
    // Other optional fields go, because a rule may forbid them beside this one: all of them, or else any one.
    let without = |name: &String| own.clone().into_iter().filter(|(other, _)| other != name).collect();
    let mut bases = [samples::required_only(tool, own)].into_iter().chain(own.keys().map(without));
    bases.find_map(|base: Fields| samples::request(tool, us, base.into_iter().chain([added.clone()]).collect()))
}
