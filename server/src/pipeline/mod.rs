//! One tool call from end to end: scope, arguments, limits, the handler, the envelope and the audit event.
//! Nothing here names a tool; all that differs between them comes from the catalog.

mod arguments;
mod cursor;
mod envelope;
mod export;
pub mod fields;
mod period;
mod read;
mod record;
mod request;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use serde_json::{Value, json};

use crate::admission::{Allowance, Denial, Gate, Stop, require_scopes};
use crate::app::App;
use crate::audit::{self, Event};
use crate::backend::Trace;
use crate::contract::{ErrorCode, Fault, Reply, Tool, ToolError, WriteTerms};
use crate::handlers::Mappy;
use crate::identity::{Caller, PrincipalKind};
use crate::safety::WriteCall;
use crate::safety::approval::{self, Redeemed};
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

pub async fn run(app: &Arc<App>, call: ToolCall) -> Result<CallResult, Denial> {
    spawn(app, call, None).await
}

/// Runs an approved write under the grant that asked for it, as a call with its token would. So it runs at most once,
/// and one that is in doubt is settled. `approval::find` then tells what became of it.
pub async fn run_approved(app: &Arc<App>, found: &approval::Found) -> Result<CallResult, Denial> {
    let (Some(caller), Some(tool)) = (&found.caller, found.approval.value.tool()) else {
        return Err(Denial::GrantGone);
    };
    // The caller has the grant's present scopes, which the gate compares with what this replica remembers.
    app.scope_changes.reload(&*app.store, caller.grant).await.map_err(Denial::Store)?;
    let call = ToolCall { caller: caller.clone().into(), tool, arguments: Ok(json!({})), trace: Trace::new(None) };
    spawn(app, call, Some(Box::new(Redeemed { id: found.id.clone(), approval: found.approval.value.clone() }))).await
}

/// Runs in a task of its own, so that a client's disconnect neither cancels a write nor loses an audit event.
async fn spawn(app: &Arc<App>, call: ToolCall, approved: Option<Box<Redeemed>>) -> Result<CallResult, Denial> {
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
        let outcome = AssertUnwindSafe(run.outcome(arguments, approved)).catch_unwind().await;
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
    async fn outcome(
        &mut self,
        arguments: Result<Value, Fault>,
        approved: Option<Box<Redeemed>>,
    ) -> Result<Reply<()>, Stop> {
        let Mappy { app, caller, .. } = self.mappy;
        let permitted = self.check_permitted();
        let mut arguments = match arguments {
            Ok(arguments) => arguments,
            Err(fault) => return Err(permitted.err().unwrap_or_else(|| fault.into()).into()),
        };
        // An export's inner arguments are declared as JSON text, and many models send the object itself.
        if let Some(inner) = arguments.get_mut("arguments").filter(|inner| self.tool.is_export && inner.is_object()) {
            *inner = inner.to_string().into();
        }
        let schema = Schema::at_phase(self.tool, app.settings.phase);
        self.meta.ignored_blanks = schema.drop_blanks(&mut arguments);
        let approval = match arguments::confirm_token(self.tool, &arguments).filter(|_| permitted.is_ok()) {
            Some(token) => Some(Box::new(approval::redeem(app, token, caller, self.tool).await?)),
            None => approved,
        };
        if let Some(redeemed) = &approval {
            arguments::complete(&mut arguments, &redeemed.approval.arguments);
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
        if self.tool.is_export {
            return self.export(arguments).await;
        }
        if self.gate.target_user.is_none() && !self.tool.about_principal && arguments["all_accounts"] != true {
            return Err(ErrorCode::UserRequired.into());
        }
        let Some(terms) = &self.tool.write else { return self.read(arguments).await };
        let warnings = findings.warnings.iter().map(|text| [text.ja.clone(), text.en.clone()]).collect();
        // Boxed, so that a read's future is not as large as a write's.
        Box::pin(self.write(terms, arguments, warnings, approval)).await
    }

    fn check_permitted(&self) -> Result<(), ToolError> {
        let Mappy { app, caller, .. } = self.mappy;
        if !app.settings.serves(self.tool) {
            return Err(ErrorCode::ReadOnly.into());
        }
        require_scopes(app, caller, self.tool.missing_scopes(caller.scopes))
    }

    async fn write(
        &mut self,
        terms: &'static WriteTerms,
        mut arguments: Value,
        warnings: Vec<[String; 2]>,
        approval: Option<Box<Redeemed>>,
    ) -> Result<Reply<()>, Stop> {
        let app = self.mappy.app;
        let controls = arguments::Controls::take(&mut arguments);
        let mut request = arguments.clone();
        self.meta.period = period::resolve(self.tool, &mut request, app.today(), &app.settings.time_zone)?;
        let mut call = WriteCall {
            mappy: self.mappy,
            tool: self.tool,
            terms,
            target_user: self.gate.target_user,
            arguments,
            request,
            warnings: &warnings,
            idempotency_key: controls.idempotency_key,
            approval_id: approval.as_ref().map(|redeemed| redeemed.id.clone()),
            started: self.started,
            event: self.event(audit::EventKind::WriteIntent, audit::OK),
        };
        self.is_preview = controls.dry_run;
        if self.is_preview {
            return Ok(read::within(call.dry_run(&mut self.gate).await?, read::MAX_BYTES)?);
        }
        let approval = approval.map(|redeemed| redeemed.approval);
        if let Some(key) = approval.as_ref().and_then(|approval| approval.idempotency_key.clone())
            && call.idempotency_key.is_none()
        {
            call.adopt_key(key).await?;
        }
        let reply = call.execute(&mut self.gate).await?;
        let warnings = warnings.iter().cloned().chain(approval.and_then(|approval| approval.unticked_warning()));
        self.meta.warnings.extend(warnings.map(|[ja, en]| app.settings.language.choose(&ja, &en)));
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
