//! One tool call from end to end: scope, arguments, limits, the handler, the envelope and the audit event.
//! Nothing here names a tool; all that differs between them comes from the catalog.

mod arguments;
mod cursor;
mod envelope;
mod period;
mod read;
mod record;
mod request;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use serde_json::Value;

use crate::admission::{Allowance, Denial, Gate, Stop, card_url};
use crate::app::App;
use crate::audit::{self, Event};
use crate::backend::Trace;
use crate::contract::{ErrorCode, Fault, Reply, Tool, ToolError, WriteTerms};
use crate::handlers::Mappy;
use crate::identity::{Caller, PrincipalKind};
use crate::safety::{WriteCall, approval};
use crate::schema::Schema;
use envelope::Meta;

pub use arguments::parse as parse_arguments;
pub use request::backend_request;

pub struct ToolCall {
    pub caller: Arc<Caller>,
    pub tool: &'static Tool,
    pub arguments: Result<Value, Fault>,
    pub trace: Trace,
}

/// `{data, meta}` as JSON, or the error that the model reads.
pub type CallResult = Result<String, ToolError>;

/// Runs in a task of its own, so that a client's disconnect neither cancels a write nor loses an audit event.
pub async fn run(app: &Arc<App>, call: ToolCall) -> Result<CallResult, Denial> {
    let Some(slot) = app.calls.try_take(call.caller.principal) else {
        let busy = ErrorCode::ServerBusy.retry_after(Duration::from_secs(1));
        app.metrics.limit_hit("in_flight");
        app.audit
            .count(Event {
                tool: Some(call.tool.name),
                ..app.audit.event(audit::EventKind::RateLimited, busy.name()).by(&call.caller)
            })
            .await;
        return Ok(Err(busy));
    };
    let shared = app.clone();
    let task = app.tasks.spawn(async move {
        let _slot = slot;
        let ToolCall { caller, tool, arguments, trace } = call;
        let mut run = Run {
            mappy: Mappy::new(&shared, &caller, trace),
            gate: Gate::new(&shared, &caller, Some(tool)),
            tool,
            started: Instant::now(),
            input: None,
            meta: Meta::default(),
            is_preview: false,
        };
        let outcome = AssertUnwindSafe(run.outcome(arguments)).catch_unwind().await;
        run.finish(outcome.unwrap_or_else(|_| Err(ErrorCode::InternalError.into()))).await
    });
    task.await.unwrap_or_else(|_| Ok(Err(ErrorCode::InternalError.into())))
}

/// What a call has found out so far.
struct Run<'a> {
    mappy: Mappy<'a>,
    gate: Gate<'a>,
    tool: &'static Tool,
    started: Instant,
    /// The arguments as the audit trail keeps them.
    input: Option<Arc<Value>>,
    meta: Meta,
    is_preview: bool,
}

impl Run<'_> {
    async fn outcome(&mut self, arguments: Result<Value, Fault>) -> Result<Reply<()>, Stop> {
        let Mappy { app, caller, .. } = self.mappy;
        let permitted = self.check_permitted();
        let mut arguments = match arguments {
            Ok(arguments) => arguments,
            Err(fault) => return Err(permitted.err().unwrap_or_else(|| fault.into()).into()),
        };
        let schema = Schema::at_phase(self.tool, app.settings.phase);
        self.meta.ignored_blanks = schema.drop_blanks(&mut arguments);
        let approval = match arguments::confirm_token(self.tool, &arguments).filter(|_| permitted.is_ok()) {
            Some(token) => Some(approval::redeem(app, token, caller, self.tool).await?),
            None => None,
        };
        if let Some((_, approval)) = &approval {
            arguments::complete(&mut arguments, &approval.arguments);
        }
        let findings = schema.check(&mut arguments, &app.settings.time_zone);
        self.input = Some(record::input(&arguments, &schema.arguments, findings.faults.is_empty()).into());
        self.gate.target_user = arguments["user_id"]
            .as_i64()
            .or((caller.principal.kind == PrincipalKind::User).then_some(caller.principal.id));
        permitted?;
        if !findings.faults.is_empty() {
            return Err(ErrorCode::InvalidArguments.because(findings.faults).into());
        }
        if self.gate.target_user.is_none() && !self.tool.about_principal {
            return Err(ErrorCode::UserRequired.into());
        }
        let Some(terms) = &self.tool.write else { return self.read(arguments).await };
        let warnings: Vec<String> =
            findings.warnings.iter().map(|text| app.settings.language.choose(&text.ja, &text.en)).collect();
        // Boxed, so that a read's future is not as large as a write's.
        Box::pin(self.write(terms, arguments, warnings, approval.map(|(id, _)| id))).await
    }

    fn check_permitted(&self) -> Result<(), ToolError> {
        let missing = self.tool.missing_scopes(self.mappy.caller.scopes);
        if !self.mappy.app.settings.serves(self.tool) {
            Err(ErrorCode::ReadOnly.into())
        } else if missing.is_empty() {
            Ok(())
        } else {
            let card = card_url(self.mappy.app, self.mappy.caller.grant);
            Err(ErrorCode::InsufficientScope.with("missing_scopes", missing.names()).with("connection_url", card))
        }
    }

    async fn write(
        &mut self,
        terms: &'static WriteTerms,
        mut arguments: Value,
        warnings: Vec<String>,
        approval_id: Option<String>,
    ) -> Result<Reply<()>, Stop> {
        let app = self.mappy.app;
        let controls = arguments::Controls::take(&mut arguments);
        let mut request = arguments.clone();
        self.meta.period = period::resolve(self.tool, &mut request, app.today(), &app.settings.time_zone)?;
        let call = WriteCall {
            mappy: self.mappy,
            tool: self.tool,
            terms,
            target_user: self.gate.target_user,
            arguments,
            request,
            warnings: &warnings,
            idempotency_key: controls.idempotency_key,
            approval_id,
            started: self.started,
            event: self.event(audit::EventKind::WriteIntent, audit::OK),
        };
        self.is_preview = controls.dry_run;
        if self.is_preview {
            return Ok(read::within(call.dry_run(&mut self.gate).await?, read::MAX_BYTES)?);
        }
        let reply = call.execute(&mut self.gate).await?;
        self.meta.warnings.extend(warnings);
        Ok(reply)
    }

    async fn finish(mut self, outcome: Result<Reply<()>, Stop>) -> Result<CallResult, Denial> {
        let outcome = match outcome {
            // A call that failed before the gate still needs a live grant, and counts as a read.
            Err(Stop::Failed(error)) => self.gate.pass(Allowance::Read).await.and(Err(error.into())),
            outcome => outcome,
        };
        let outcome = match outcome {
            Ok(reply) => Ok(reply),
            Err(Stop::Failed(error)) => Err(error),
            Err(Stop::Denied(denial)) => return Err(denial),
        };
        let elapsed = self.started.elapsed();
        self.record(&outcome, elapsed).await.map_err(Denial::Store)?;
        Ok(outcome.map(|reply| self.meta.wrap(reply, self.mappy.trace.request_id, elapsed)))
    }
}
