//! What operators can count and time.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

type Labels<const N: usize> = [(&'static str, &'static str); N];

pub struct Metrics {
    pub registry: Registry,
    calls: Family<Labels<2>, Counter>,
    call_seconds: Family<Labels<1>, Histogram, fn() -> Histogram>,
    backend_seconds: Histogram,
    limit_hits: Family<Labels<1>, Counter>,
    audit_backlog: Gauge,
    audit_set_aside: Counter,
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
    pub fn call(&self, tool: &'static str, result: &'static str, elapsed: Duration) {
        self.calls.get_or_create(&[("tool", tool), ("result", result)]).inc();
        self.call_seconds.get_or_create(&[("tool", tool)]).observe(elapsed.as_secs_f64());
    }

    pub fn backend_request(&self, elapsed: Duration) {
        self.backend_seconds.observe(elapsed.as_secs_f64());
    }

    pub fn limit_hit(&self, limit: &'static str) {
        self.limit_hits.get_or_create(&[("limit", limit)]).inc();
    }

    pub fn audit_backlog(&self, events: u64) {
        self.audit_backlog.set(events as i64);
    }

    pub fn audit_set_aside(&self, events: usize) {
        self.audit_set_aside.inc_by(events as u64);
    }
}
