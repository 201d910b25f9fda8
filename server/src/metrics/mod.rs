//! What operators can count and time.

mod cloudwatch;

use std::net::SocketAddr;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use clap::Args;
use jiff::Timestamp;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use serde_json::Value;

use crate::contract::ErrorCode;
use cloudwatch::Interval;

#[derive(Args, Clone, Debug)]
pub struct MetricsSettings {
    /// Address at which Prometheus reads /metrics; it asks for no credentials, so keep it private [default: off]
    #[arg(long, env = "MAPPY_MCP_METRICS_LISTEN", value_name = "ADDRESS", help_heading = "Operations")]
    pub metrics_listen: Option<SocketAddr>,

    /// Log the metrics each minute in CloudWatch's embedded format, under this namespace [default: off]
    #[arg(long, env = "MAPPY_MCP_CLOUDWATCH_NAMESPACE", value_name = "NAME", help_heading = "Operations")]
    #[arg(value_parser = namespace)]
    pub cloudwatch_namespace: Option<String>,
}

/// CloudWatch silently drops metrics whose namespace breaks these rules.
fn namespace(text: &str) -> Result<String, &'static str> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_/#:".contains(&byte));
    let is_valid = is_plain && (1..=255).contains(&text.len()) && !text.starts_with("AWS/") && !text.starts_with(':');
    is_valid.then(|| text.to_owned()).ok_or("expected up to 255 letters, digits and .-_/#: that do not begin with AWS/")
}

type Labels<const N: usize> = [(&'static str, &'static str); N];

pub struct Metrics {
    registry: Registry,
    calls: Family<Labels<2>, Counter>,
    call_seconds: Family<Labels<1>, Histogram, fn() -> Histogram>,
    backend_seconds: Histogram,
    limit_hits: Family<Labels<1>, Counter>,
    audit_backlog: Gauge,
    audit_set_aside: Counter,
    /// The namespace, and what has happened since the last lines.
    cloudwatch: Option<(String, Mutex<Interval>)>,
}

/// From 2 ms to 33 s.
fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.002, 2.0, 15))
}

impl Default for Metrics {
    fn default() -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("mappy_mcp"),
            calls: Family::default(),
            call_seconds: Family::new_with_constructor(seconds),
            backend_seconds: seconds(),
            limit_hits: Family::default(),
            audit_backlog: Gauge::default(),
            audit_set_aside: Counter::default(),
            cloudwatch: None,
        };
        let registry = &mut metrics.registry;
        registry.register("calls", "Tool calls by tool and result", metrics.calls.clone());
        registry.register("call_seconds", "Time to answer a tool call", metrics.call_seconds.clone());
        registry.register("backend_seconds", "Time for Mappy to answer", metrics.backend_seconds.clone());
        registry.register("limit_hits", "Requests refused by a limit", metrics.limit_hits.clone());
        registry.register("audit_backlog", "Audit events not yet shipped", metrics.audit_backlog.clone());
        registry.register("audit_set_aside", "Audit events that Mappy rejected", metrics.audit_set_aside.clone());
        metrics
    }
}

impl Metrics {
    pub fn new(settings: &MetricsSettings) -> Self {
        let cloudwatch = settings.cloudwatch_namespace.clone().map(|namespace| (namespace, Mutex::default()));
        Self { cloudwatch, ..Self::default() }
    }

    pub fn call(&self, tool: &'static str, error: Option<ErrorCode>, elapsed: Duration) {
        let result = error.map_or("OK", ErrorCode::name);
        self.calls.get_or_create(&[("tool", tool), ("result", result)]).inc();
        self.call_seconds.get_or_create(&[("tool", tool)]).observe(elapsed.as_secs_f64());
        self.for_cloudwatch(|interval| interval.call(tool, error, elapsed));
    }

    pub fn backend_request(&self, elapsed: Duration) {
        self.backend_seconds.observe(elapsed.as_secs_f64());
        self.for_cloudwatch(|interval| interval.backend.add(elapsed));
    }

    pub fn limit_hit(&self, limit: &'static str) {
        self.limit_hits.get_or_create(&[("limit", limit)]).inc();
        self.for_cloudwatch(|interval| *interval.limit_hits.entry(limit).or_default() += 1);
    }

    pub fn audit_backlog(&self, events: u64) {
        self.audit_backlog.set(events as i64);
    }

    pub fn audit_set_aside(&self, events: usize) {
        self.audit_set_aside.inc_by(events as u64);
        self.for_cloudwatch(|interval| interval.audit_set_aside += events as u64);
    }

    pub fn as_open_metrics(&self) -> Result<String, std::fmt::Error> {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).map(|()| text)
    }

    /// What has happened since the last call, or nothing without a namespace.
    pub fn take_cloudwatch_lines(&self, now: Timestamp) -> Vec<Value> {
        let taken = self.cloudwatch.as_ref().zip(self.for_cloudwatch(std::mem::take));
        taken.map_or_else(Vec::new, |((namespace, _), interval)| {
            interval.into_lines(namespace, now, self.audit_backlog.get())
        })
    }

    fn for_cloudwatch<T>(&self, change: impl FnOnce(&mut Interval) -> T) -> Option<T> {
        let (_, interval) = self.cloudwatch.as_ref()?;
        Some(change(&mut interval.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}
