//! The metrics as log lines in CloudWatch's embedded metric format. Each line covers the time since the last.

use std::collections::BTreeMap;
use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::contract::ErrorCode;

/// The format's limit on one metric's values in one line.
const MAX_VALUES: usize = 100;

/// Errors that the deployment causes, and not the caller.
const FAULTS: [ErrorCode; 8] = [
    ErrorCode::InternalError,
    ErrorCode::ServerBusy,
    ErrorCode::BackendUnavailable,
    ErrorCode::BackendTimeout,
    ErrorCode::BackendError,
    ErrorCode::BackendMalformed,
    ErrorCode::BackendMisconfigured,
    ErrorCode::OutcomeUnknown,
];

#[derive(Default)]
pub struct Interval {
    all: Calls,
    tools: BTreeMap<&'static str, Calls>,
    faults: u64,
    pub backend: Latencies,
    pub limit_hits: BTreeMap<&'static str, u64>,
    pub audit_set_aside: u64,
}

#[derive(Default)]
struct Calls {
    errors: u64,
    latencies: Latencies,
}

/// An even sample, in milliseconds: once it is full, every second value goes and half as many are taken.
#[derive(Default)]
pub struct Latencies {
    seen: u64,
    halvings: u32,
    kept: Vec<f64>,
}

impl Latencies {
    pub fn add(&mut self, latency: Duration) {
        if self.seen.trailing_zeros() >= self.halvings {
            if self.kept.len() == MAX_VALUES {
                self.kept = self.kept.iter().step_by(2).copied().collect();
                self.halvings += 1;
            }
            self.kept.push(latency.as_micros() as f64 / 1e3);
        }
        self.seen += 1;
    }
}

/// A name, a unit, and a number or a list of them.
type Metric = (&'static str, &'static str, Value);

impl Calls {
    fn metrics(self) -> Vec<Metric> {
        vec![
            ("Calls", "Count", self.latencies.seen.into()),
            ("Errors", "Count", self.errors.into()),
            ("Latency", "Milliseconds", self.latencies.kept.into()),
        ]
    }
}

impl Interval {
    pub fn call(&mut self, tool: &'static str, error: Option<ErrorCode>, elapsed: Duration) {
        self.faults += u64::from(error.is_some_and(|error| FAULTS.contains(&error)));
        for calls in [&mut self.all, self.tools.entry(tool).or_default()] {
            calls.errors += u64::from(error.is_some());
            calls.latencies.add(elapsed);
        }
    }

    /// One line for the whole replica, and one for each tool and each limit that was hit.
    pub fn into_lines(self, namespace: &str, now: Timestamp, audit_backlog: i64) -> Vec<Value> {
        let line = |dimension: Option<(&str, &str)>, mut metrics: Vec<Metric>| {
            metrics.retain(|(_, _, value)| value.as_array().is_none_or(|values| !values.is_empty()));
            let declared: Vec<Value> =
                metrics.iter().map(|(name, unit, _)| json!({"Name": name, "Unit": unit})).collect();
            let dimensions = Vec::from_iter(dimension.map(|(name, _)| name));
            let directive = json!({"Namespace": namespace, "Dimensions": [dimensions], "Metrics": declared});
            let metadata = json!({"Timestamp": now.as_millisecond(), "CloudWatchMetrics": [directive]});
            let members = metrics.into_iter().map(|(name, _, value)| (name, value));
            let dimension = dimension.map(|(name, value)| (name, value.into()));
            [("_aws", metadata)].into_iter().chain(dimension).chain(members).collect::<Value>()
        };
        let mut whole = self.all.metrics();
        whole.extend([
            ("Faults", "Count", self.faults.into()),
            ("BackendLatency", "Milliseconds", self.backend.kept.into()),
            ("AuditBacklog", "Count", audit_backlog.into()),
            ("AuditSetAside", "Count", self.audit_set_aside.into()),
        ]);
        let tools = self.tools.into_iter().map(|(tool, calls)| line(Some(("Tool", tool)), calls.metrics()));
        let hits = |(limit, hits): (&str, u64)| line(Some(("Limit", limit)), vec![("LimitHits", "Count", hits.into())]);
        [line(None, whole)].into_iter().chain(tools).chain(self.limit_hits.into_iter().map(hits)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_stays_within_the_formats_limit_and_spans_its_interval_evenly() {
        for (count, step) in [(100, 1), (101, 2), (200, 2), (201, 4), (10_000, 128)] {
            let mut latencies = Latencies::default();
            (0..count).for_each(|ms| latencies.add(Duration::from_millis(ms)));
            assert_eq!(latencies.kept, Vec::from_iter((0..count).step_by(step).map(|ms| ms as f64)));
            assert!(latencies.kept.len() <= MAX_VALUES);
        }
    }
}
