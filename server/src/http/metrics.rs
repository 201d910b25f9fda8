//! How metrics leave a replica: Prometheus reads a listener of its own, and CloudWatch reads the log.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::Router;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use crate::app::App;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
/// CloudWatch's standard resolution.
const LOG_INTERVAL: Duration = Duration::from_secs(60);

/// Runs until `stop`, and then logs what has been counted since the last lines.
pub fn publish(app: &Arc<App>, stop: CancellationToken) -> anyhow::Result<JoinHandle<()>> {
    if let Some(address) = app.settings.metrics.metrics_listen {
        let listener = super::listener::open(address)
            .with_context(|| format!("cannot listen on {address}; choose another with --metrics-listen"))?;
        tracing::info!(address = %listener.local_addr()?, "serving /metrics");
        let metrics = app.metrics.clone();
        let read = async move || {
            let text = metrics.as_open_metrics().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR);
            text.map(|text| ([(CONTENT_TYPE, OPEN_METRICS)], text))
        };
        let served = axum::serve(listener, Router::new().route("/metrics", get(read)));
        tokio::spawn(served.with_graceful_shutdown(stop.clone().cancelled_owned()).into_future());
    }
    let (metrics, clock) = (app.metrics.clone(), app.clock.clone());
    Ok(tokio::spawn(async move {
        let mut is_last = false;
        while !is_last {
            is_last = stop.run_until_cancelled(tokio::time::sleep(LOG_INTERVAL)).await.is_none();
            for line in metrics.take_cloudwatch_lines(clock.now()) {
                // In one write, so that it does not mix with a log line. There is nowhere to report a failure.
                let _ = std::io::stderr().write_all(format!("{line}\n").as_bytes());
            }
        }
    }))
}
