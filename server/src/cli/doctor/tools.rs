//! One tool's endpoint against the contract.

use reqwest::StatusCode;

use super::report::{ADDITIONS, Finding, Verdict};
use super::tenant::{Fetched, Fields, Served, Tenant, ask};
use super::{isolation, paging, samples};
use crate::backend::{Backend, Flaw, Request, Sender};
use crate::contract::{Action, Effect, ErrorCode, ScopeSet, Tool, ToolError};
use crate::identity::Caller;

pub async fn check(backend: &Backend, tool: &Tool, tenant: &Tenant, other: Option<&Tenant>) -> Vec<Finding> {
    let mut samples = samples::of(tool, tenant);
    samples.retain(|tries| !samples::is_of_later_phase(tool, tenant, &tries[0]));
    let has_own_ids = !samples.is_empty();
    if !has_own_ids {
        // The example's ids will be refused, but that shows whether the endpoint is there.
        let requests = samples::examples(tool).into_iter().filter_map(|fields| samples::request(tool, tenant, fields));
        let example = requests.rev().find(|request| !samples::is_of_later_phase(tool, tenant, request));
        samples.extend(example.map(|request| vec![request]));
    }
    let (shape, served) = shape(backend, tool, tenant, &samples, has_own_ids).await;
    let is_implemented = shape.verdict != Verdict::NotImplemented;
    let mut findings = vec![shape];
    let first_sample = samples.iter().flatten().next().filter(|_| is_implemented);
    let Some(request) = served.first().map(|(request, _)| request).or(first_sample) else { return findings };

    if let Some((longest, _)) = served.iter().rev().max_by_key(|(_, answer)| answer.rows().len()).filter(|_| tool.paged)
    {
        findings.push(paging::check(backend, &tenant.caller, tool, longest).await);
    }
    findings.push(assertion(backend, &tenant.caller, tool, request).await);
    if let Some(other) = other {
        findings.push(isolation::check(backend, tool, [tenant, other], request, &served).await);
    }
    findings
}

/// The examples that use what a later phase adds to the tool, if it has any.
pub async fn check_additions(
    backend: &Backend,
    tool: &Tool,
    tenant: &Tenant,
    other: Option<&Tenant>,
) -> Option<Finding> {
    let mut samples = samples::of(tool, tenant);
    samples.retain(|tries| samples::is_of_later_phase(tool, tenant, &tries[0]));
    if samples.is_empty() {
        return None;
    }
    let (mut finding, served) = shape(backend, tool, tenant, &samples, true).await;
    if let (Some(other), Some((request, _))) = (other, served.first()) {
        let isolation = isolation::check(backend, tool, [tenant, other], request, &served).await;
        finding = std::cmp::max_by_key(isolation, finding, |finding| finding.verdict);
    }
    Some(finding.named(ADDITIONS))
}

async fn shape(
    backend: &Backend,
    tool: &Tool,
    tenant: &Tenant,
    samples: &[Vec<Fields>],
    has_own_ids: bool,
) -> (Finding, Vec<Served>) {
    let (mut finding, mut served, mut refusal) = (Finding::new("shape"), Vec::<Served>::new(), None);
    let has_content = |answer: &Fetched| !tool.paged || !answer.rows().is_empty();
    for tries in samples {
        for request in tries {
            match ask(backend, &tenant.caller, tool, request).await {
                Ok(answer) => served.push((request.clone(), answer)),
                Err(error) if error.code == ErrorCode::NotImplemented => {
                    return (finding.note(Verdict::NotImplemented, error), served);
                }
                Err(error) if is_valid_refusal(tool, &error, has_own_ids) => {
                    refusal = Some(error);
                    continue;
                }
                Err(error) => {
                    finding = explain(finding, &error, request);
                    break;
                }
            }
            if served.iter().any(|(_, answer)| has_content(answer)) {
                break;
            }
        }
    }
    if finding.verdict == Verdict::Ok && !served.iter().any(|(_, answer)| has_content(answer)) {
        let instead =
            refusal.filter(|_| served.is_empty()).map_or_else(|| "no rows".to_owned(), |error| error.name().to_owned());
        finding = finding.warn(format_args!("user {} has no data to check it with: got {instead}", tenant.user_id()));
    }
    (finding, served)
}

/// Whether a correct backend could give this error. It cannot deny a location that it has just listed.
fn is_valid_refusal(tool: &Tool, error: &ToolError, has_own_ids: bool) -> bool {
    use ErrorCode::*;
    match error.code {
        ForbiddenLocation | InvalidGroup => !has_own_ids,
        // A review may have no reply to delete, and a listed batch may be a colleague's.
        NotFound => !has_own_ids || tool.effect != Effect::Read || tool.about_principal,
        FeatureDisabled | TooManyLocations | ReplyExists | CustomerMedia => true,
        NoMatchingLocations | NothingToDo | NotUndoable => true,
        _ => false,
    }
}

fn explain(finding: Finding, error: &ToolError, request: &Fields) -> Finding {
    if error.code != ErrorCode::BackendMalformed || error.faults.is_empty() {
        return finding.fail(format_args!("{error} for {}", serde_json::Value::from(request.clone())));
    }
    error.faults.iter().fold(finding, |finding, fault| finding.fail(format_args!("{}: {}", fault.path, fault.en)))
}

async fn assertion(backend: &Backend, caller: &Caller, tool: &Tool, fields: &Fields) -> Finding {
    let mut finding = match Request::harmless(Sender::Caller(caller), tool, fields.clone()) {
        Ok(request) => refuses_bad_assertions(backend, &request, Finding::new("assertion")).await,
        Err(error) => Finding::new("assertion").fail(error),
    };
    for scope in needed_scopes(backend, caller, tool, fields).await.iter() {
        let short = Caller { scopes: caller.scopes.without(ScopeSet::from_iter([scope])), ..caller.clone() };
        let got = match ask(backend, &short, tool, fields).await {
            Err(error) if error.code == ErrorCode::InsufficientScope => continue,
            Err(error) => error.name().to_owned(),
            Ok(_) => "an answer".to_owned(),
        };
        finding = finding.fail(format_args!("a request without {} got {got}, not INSUFFICIENT_SCOPE", scope.name()));
    }
    finding
}

/// A retry or an undo needs the scopes of the actions that it would run.
async fn needed_scopes(backend: &Backend, caller: &Caller, tool: &Tool, fields: &Fields) -> ScopeSet {
    if tool.effect == Effect::Read || !tool.scopes.is_empty() {
        return tool.needs();
    }
    let preview = ask(backend, caller, tool, fields).await.map(|preview| preview.data).unwrap_or_default();
    let running = preview["items"].as_array().into_iter().flatten().filter(|item| item["skipped"].is_null());
    let actions = running.filter_map(|item| Action::from_name(item["action"].as_str()?));
    actions.fold(ScopeSet::default(), |all, action| all.with(action.needs()))
}

pub async fn refuses_bad_assertions(backend: &Backend, request: &Request<'_>, mut finding: Finding) -> Finding {
    for flaw in Flaw::ALL {
        finding = match backend.status_with(flaw, request).await {
            Ok(StatusCode::UNAUTHORIZED) => finding,
            Ok(status) => finding.fail(format_args!("a request with {} got {status}, not 401", flaw.describe())),
            Err(error) => finding.fail(error),
        };
    }
    finding
}
