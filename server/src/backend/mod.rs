//! The HTTP client for Mappy's `/api/mcp`: the only way this server reaches Mappy's data.

mod assertion;
mod breaker;
mod errors;
mod pool;
mod probe;
mod request;
mod service;
mod shares;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use bytes::Bytes;
use http_body_util::Full;
use hyper::header::{
    ACCEPT, ACCEPT_LANGUAGE, AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue, USER_AGENT,
};
use jiff::tz::TimeZone;
use serde::Deserialize;
use serde::de::IgnoredAny;
use tokio::time::{Instant, timeout_at};

pub use probe::Flaw;
pub use request::{Request, Sender, Trace};
pub use service::Account;
pub use shares::Shares;

use crate::clock::Clock;
use crate::contract::{ErrorCode, Language, Outcome, ToolError};
use crate::metrics::Metrics;
use crate::schema::{Shape, read_answer, read_answer_leniently};
use crate::settings::BackendAddress;
use assertion::Signer;
use breaker::Breaker;
use pool::{Pool, Unanswered};

const PAUSE_BEFORE_RETRY: Duration = Duration::from_millis(100);
const JSON: HeaderValue = HeaderValue::from_static("application/json");
const AGENT: HeaderValue = HeaderValue::from_static(concat!("mappy-mcp/", env!("CARGO_PKG_VERSION")));
pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");

pub struct Backend {
    pool: Pool,
    /// What the backend's URL has between its host and the API's prefix.
    base_path: String,
    signer: Signer,
    options: Options,
    shares: Shares,
    breaker: Breaker,
}

#[derive(Clone)]
pub struct Options {
    pub language: Language,
    pub zone: TimeZone,
    pub concurrency: u32,
    pub clock: Clock,
    pub metrics: Arc<Metrics>,
}

impl Options {
    /// For an operator's command, which makes a few requests and reports in English.
    pub fn for_commands(zone: TimeZone) -> Self {
        Self { language: Language::En, zone, concurrency: 16, clock: Clock::default(), metrics: Arc::default() }
    }
}

/// What became of an operation, as far as one request shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// The request never left, or Mappy refused it.
    NotRun,
    /// Mappy refused it, because its objects have changed since the preview.
    Stale,
    /// Mappy has closed its id for good.
    Closed,
    Unknown,
    Ran,
}

/// Why a request failed, and so whether Mappy may have acted on it.
enum Failure {
    /// It never left, or Mappy said that it did nothing.
    NotRun(ToolError),
    /// No connection: it never left, and trying again may help.
    Unreachable,
    /// A timeout, a lost connection or a bare 5xx.
    Unsettled(ToolError),
}

/// For the occasional request to anywhere but Mappy's API. It sends each once, to `url` and nowhere else.
pub fn client_for(url: &str) -> reqwest::ClientBuilder {
    let client = reqwest::Client::builder()
        .redirect(reqwest::redirect::Policy::none())
        .retry(reqwest::retry::never())
        .no_proxy();
    // Plain HTTP must also work where the system has no certificates.
    if url.starts_with("http:") { client.tls_certs_only([]) } else { client }
}

impl Backend {
    pub fn new(address: &BackendAddress, options: Options) -> anyhow::Result<Self> {
        let url = address.url.parse()?;
        Ok(Self {
            pool: Pool::new(&url).context("cannot set up TLS for MAPPY_MCP_BACKEND_URL")?,
            base_path: url.path().trim_end_matches('/').to_owned(),
            signer: Signer::new(&address.secret),
            shares: Shares::new(options.concurrency, options.concurrency.div_ceil(4)),
            breaker: Breaker::default(),
            options,
        })
    }

    /// A request that changes nothing, and so gets one more try within its deadline.
    pub async fn read(&self, request: &Request<'_>, shape: &Shape) -> Outcome<()> {
        self.checked(&self.fetch(request).await?, shape, request)
    }

    /// As `read`, but rows that break the contract are left out and named. A preview must never be read so.
    pub async fn read_leniently(&self, request: &Request<'_>, shape: &Shape) -> Outcome<()> {
        let body = self.fetch(request).await?;
        // An answer that fails anyway is reported with the faults of its rows too.
        read_answer_leniently(&body, shape, &self.options.zone).or_else(|_| self.checked(&body, shape, request))
    }

    /// A request that is sent once, with what it shows about its operation.
    pub async fn write(&self, request: &Request<'_>, shape: &Shape) -> (Fate, Outcome<()>) {
        #[derive(Deserialize)]
        struct Envelope {
            #[serde(rename = "data")]
            _data: IgnoredAny,
        }
        let body = match self.attempt(request).await {
            Ok(body) => body,
            Err(failure) => return (failure.fate(), Err(failure.into())),
        };
        let outcome = self.checked(&body, shape, request);
        // Only Mappy answers with `data`. Any other success may be a proxy's own page.
        let has_run = outcome.is_ok() || serde_json::from_slice::<Envelope>(&body).is_ok();
        (if has_run { Fate::Ran } else { Fate::Unknown }, outcome)
    }

    /// Makes sure that an operation has either run or never will.
    pub async fn settle(&self, request: &Request<'_>) -> Result<Fate, ToolError> {
        match self.write(request, &Shape::default()).await {
            (Fate::NotRun | Fate::Stale | Fate::Unknown, Err(error)) => Err(error),
            (fate, _) => Ok(fate),
        }
    }

    async fn fetch(&self, request: &Request<'_>) -> Result<Vec<u8>, ToolError> {
        match self.attempt(request).await {
            Err(failure) if failure.is_passing() && Instant::now() + PAUSE_BEFORE_RETRY < request.deadline => {
                tokio::time::sleep(PAUSE_BEFORE_RETRY).await;
                Ok(self.attempt(request).await?)
            }
            result => Ok(result?),
        }
    }

    fn checked(&self, body: &[u8], shape: &Shape, request: &Request<'_>) -> Outcome<()> {
        read_answer(body, shape, &self.options.zone).map_err(|faults| {
            let error = ErrorCode::BackendMalformed.because(faults);
            tracing::error!(request_id = %request.trace.request_id, path = request.path, %error, "Mappy's answer breaks the contract");
            error
        })
    }

    async fn attempt(&self, request: &Request<'_>) -> Result<Vec<u8>, Failure> {
        // Sign-in and the audit trail neither wait behind tool calls nor count towards their health.
        let Sender::Caller(caller) = request.sender else { return self.exchange_in_time(request).await };
        let clock = &self.options.clock;
        if let Err(wait) = self.breaker.admit(caller.principal, clock.now()) {
            self.options.metrics.limit_hit("backend_breaker");
            return Err(Failure::NotRun(ErrorCode::BackendUnavailable.retry_after(wait)));
        }
        // Half the time is kept for Mappy, so that waiting here never causes a timeout there.
        let patience = request.deadline.saturating_duration_since(Instant::now()) / 2;
        let Some(_turn) = self.shares.take(caller.principal, patience).await else {
            self.options.metrics.limit_hit("backend_concurrency");
            return Err(Failure::NotRun(ErrorCode::ServerBusy.retry_after(Duration::from_secs(2))));
        };
        let result = self.exchange_in_time(request).await;
        self.breaker.record(caller.principal, !result.as_ref().is_err_and(Failure::is_sickness), clock.now());
        result
    }

    async fn exchange_in_time(&self, request: &Request<'_>) -> Result<Vec<u8>, Failure> {
        let started = Instant::now();
        let result = timeout_at(request.deadline, self.exchange(request)).await;
        self.options.metrics.backend_request(started.elapsed());
        result.unwrap_or_else(|_| Err(Failure::Unsettled(ErrorCode::BackendTimeout.into())))
    }

    async fn exchange(&self, request: &Request<'_>) -> Result<Vec<u8>, Failure> {
        let prepared = self.prepare(request).map_err(|error| {
            tracing::error!(request_id = %request.trace.request_id, "cannot build a request: {error:#}");
            Failure::NotRun(ErrorCode::InternalError.into())
        })?;
        let response = self.pool.send(prepared, request.max_bytes).await.map_err(|cause| {
            let failure = match cause {
                Unanswered::TooLarge => return Failure::Unsettled(ErrorCode::ResultTooLarge.into()),
                Unanswered::NotSent(_) => Failure::Unreachable,
                Unanswered::Lost(_) => Failure::Unsettled(ErrorCode::BackendUnavailable.into()),
            };
            tracing::warn!(request_id = %request.trace.request_id, path = request.path, "no answer from Mappy: {cause}");
            failure
        })?;
        let (head, body) = response.into_parts();
        if head.status.is_success() {
            return Ok(body);
        }
        let failure = errors::interpret(head.status, &head.headers, &body);
        if failure.needs_an_operator() {
            let status = head.status.as_u16();
            tracing::warn!(request_id = %request.trace.request_id, path = request.path, status, "Mappy failed");
        }
        Err(failure)
    }

    fn prepare(&self, request: &Request<'_>) -> anyhow::Result<hyper::Request<Full<Bytes>>> {
        let before_query = if request.query.is_empty() { "" } else { "?" };
        let mut prepared = hyper::Request::new(Full::new(request.body.clone().unwrap_or_default()));
        *prepared.method_mut() = request.method();
        *prepared.uri_mut() = [&self.base_path, &request.path, before_query, &request.query].concat().try_into()?;
        *prepared.headers_mut() = HeaderMap::with_capacity(10);
        let mut set = |name, value| prepared.headers_mut().insert(name, value);
        // With any other Accept, Laravel answers a validation error with a redirect.
        set(ACCEPT, JSON);
        set(ACCEPT_LANGUAGE, HeaderValue::from_static(self.options.language.accept_language()));
        set(USER_AGENT, AGENT);
        set(AUTHORIZATION, self.signer.authorization(request, self.options.clock.now()).try_into()?);
        set(REQUEST_ID, request.trace.request_id.to_string().try_into()?);
        set(TRACEPARENT, request.trace.traceparent().try_into()?);
        if request.body.is_some() {
            set(CONTENT_TYPE, JSON);
        }
        Ok(prepared)
    }
}

impl Failure {
    fn fate(&self) -> Fate {
        match self {
            Self::NotRun(error) => match error.code {
                ErrorCode::InProgress | ErrorCode::OutcomeUnknown => Fate::Unknown,
                ErrorCode::PreviewStale => Fate::Stale,
                ErrorCode::OperationClosed => Fate::Closed,
                _ => Fate::NotRun,
            },
            Self::Unreachable => Fate::NotRun,
            Self::Unsettled(_) => Fate::Unknown,
        }
    }

    fn is_sickness(&self) -> bool {
        match self {
            Self::NotRun(_) => false,
            Self::Unreachable => true,
            Self::Unsettled(error) => error.code != ErrorCode::ResultTooLarge,
        }
    }

    /// Whether an immediate second try may do better. If Mappy named a wait, the client gets that instead.
    fn is_passing(&self) -> bool {
        self.is_sickness() && !matches!(self, Self::Unsettled(error) if error.retry_after_seconds().is_some())
    }

    fn needs_an_operator(&self) -> bool {
        let misconfigured = [ErrorCode::BackendMisconfigured, ErrorCode::NotImplemented];
        self.is_sickness() || matches!(self, Self::NotRun(error) if misconfigured.contains(&error.code))
    }
}

impl From<Failure> for ToolError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::NotRun(error) | Failure::Unsettled(error) => error,
            Failure::Unreachable => ErrorCode::BackendUnavailable.into(),
        }
    }
}
