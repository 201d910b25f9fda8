//! The routes that belong to no tool: the clock, sign-in, the audit table and settling.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use reqwest::StatusCode;
use serde_json::Map;
use tokio::time::Instant;
use url::Url;

use super::deployment::client;
use super::report::{Finding, Verdict};
use super::tenant::caller;
use super::tools::refuses_bad_assertions;
use crate::backend::{Backend, Fate, Request, Sender, Trace};
use crate::contract::{ErrorCode, ToolError};
use crate::schema::Shape;
use crate::settings::BackendAddress;

/// Mappy accepts an assertion from a clock that is off by this much.
const MAX_SKEW: SignedDuration = SignedDuration::from_secs(30);
const NOTABLE_SKEW: SignedDuration = SignedDuration::from_secs(5);

/// Returns false if Mappy cannot be reached, in which case the other checks are skipped.
pub async fn check(
    backend: &Backend,
    address: &BackendAddress,
    sign_in_url: Option<&Url>,
    findings: &mut Vec<Finding>,
) -> bool {
    let asked_at = Timestamp::now();
    let theirs = match backend.time().await {
        Ok(time) => time,
        Err(error) => {
            findings.push(Finding::new("backend").fail(format_args!("{}: {error}", address.url)).fail(advice(&error)));
            return false;
        }
    };
    let ours = asked_at + asked_at.duration_until(Timestamp::now()) / 2;
    let sign_in_url = sign_in_url.map_or_else(|| format!("{}/mcp/sign-in", address.url), Url::to_string);
    findings.extend([
        Finding::new("backend").note(Verdict::Ok, &address.url),
        clock(ours.duration_until(theirs)),
        sign_in(backend, &sign_in_url).await,
        audit(backend).await,
    ]);
    true
}

fn advice(error: &ToolError) -> &'static str {
    match error.code {
        ErrorCode::NotImplemented => {
            "nothing serves /api/mcp there: install the Laravel package, and clear the route cache"
        }
        ErrorCode::BackendMisconfigured if error.details.get("backend_status").is_some_and(|status| status == 401) => {
            "Mappy refused the assertion: its secret differs, its clock is off, or a proxy drops the Authorization header"
        }
        _ => "nothing more can be checked until GET /api/mcp/status answers",
    }
}

fn clock(skew: SignedDuration) -> Finding {
    let verdict = match skew.abs() {
        skew if skew > MAX_SKEW => Verdict::Failed,
        skew if skew >= NOTABLE_SKEW => Verdict::Warning,
        _ => Verdict::Ok,
    };
    let side = if skew.is_negative() { "behind" } else { "ahead" };
    Finding::new("clock").note(verdict, format_args!("Mappy's is {:.1} s {side}", skew.abs().as_secs_f64()))
}

async fn sign_in(backend: &Backend, url: &str) -> Finding {
    let page = async { client(url)?.get(url).query(&[("state", "doctor")]).send().await };
    let finding = match page.await.map(|response| response.status()) {
        Ok(status) if status == StatusCode::OK || status.is_redirection() => Finding::new("sign-in"),
        Ok(status) => Finding::new("sign-in").fail(format_args!("{url} answers {status}")),
        Err(error) => Finding::new("sign-in").fail(anyhow::Error::from(error)),
    };
    match backend.redeem_sign_in("made-up", "doctor").await {
        Err(error) if error.code == ErrorCode::SignInExpired => finding,
        Err(error) => finding.fail(format_args!("a made-up code must be SIGN_IN_EXPIRED, and was {error}")),
        Ok(_) => finding.fail("a made-up code signed someone in"),
    }
}

async fn audit(backend: &Backend) -> Finding {
    let mut finding = Finding::new("audit");
    let one = Map::from_iter([("limit".to_owned(), 1.into())]);
    if let Err(error) = backend.audit_events(&one).await {
        return finding.fail(format_args!("the table cannot be read: {error}"));
    }
    let request = |sender| Request { query: "limit=1".into(), ..Request::probe(sender, "/audit-events") };
    let anyone = caller(1);
    if backend.read(&request(Sender::Caller(&anyone)), &Shape::default()).await.is_ok() {
        finding = finding.fail("a user's assertion can read every tenant's audit trail");
    }
    refuses_bad_assertions(backend, &request(Sender::Service), finding).await
}

/// Closes an id that no write will ever have. It is the same on every run, so Mappy stores it once.
pub async fn settle(backend: &Backend, user: i64) -> Finding {
    let id = format!("{:026}", user.unsigned_abs()).parse().expect("26 digits are a ULID");
    let (user, deadline) = (caller(user), Instant::now() + Duration::from_secs(10));
    match backend.settle(&Request::settling(&user, Trace::new(None), deadline, id)).await {
        Ok(Fate::Closed) => Finding::new("settle"),
        Ok(_) => Finding::new("settle").fail("an operation that was never sent has a result"),
        Err(error) => Finding::new("settle").fail(format_args!(
            "an unused id must be OPERATION_CLOSED, and was {error}; update the Laravel package and migrate"
        )),
    }
}
