//! The official clients, given only a URL.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::process::Command;

use crate::harness::{World, listen};
use crate::programs::{Demo, node, output, python};

/// A URL at which a script lets time go by. An MCP session outlasts one step, and an access token not quite three.
pub fn pass_25_minutes(world: &World) -> String {
    let ((listener, url), clock) = (listen(), world.clock.clone());
    let routes = axum::Router::new().fallback(async move || clock.advance(Duration::from_secs(25 * 60)));
    tokio::spawn(axum::serve(listener, routes).into_future());
    url
}

/// Runs the script, and then looks for every step in the audit trail.
async fn check_flow(world: &World, mut script: Command, url: &str, options: &str) {
    output(script.args([url, &pass_25_minutes(world), options])).await;
    let trail = world.audit_trail().await;
    let steps = trail.iter().filter(|event| event["result"] == "OK").filter_map(|event| {
        [&event["details"]["step"], &event["details"]["grant_type"], &event["tool"]].into_iter().find_map(Value::as_str)
    });
    let call = "location.list";
    let expected = ["register", "sign_in", "consent", "authorization_code", call, call, "refresh_token", call];
    assert_eq!(steps.collect::<Vec<_>>(), expected);
}

async fn check_typescript(world: World, path: &str, options: Value) {
    check_flow(&world, node("clients/flow.mjs"), &format!("{}{path}", world.url), &options.to_string()).await;
}

async fn check_python(world: World, path: &str, mode: &str) {
    check_flow(&world, python("clients/flow.py"), &format!("{}{path}", world.url), mode).await;
}

async fn two_replicas() -> World {
    World::builder().on_redis().start().await
}

#[tokio::test]
async fn typescript_1_connects_calls_and_refreshes() {
    check_typescript(World::start().await, "/mcp", json!({"major": 1})).await;
}

#[tokio::test]
async fn typescript_2_connects_calls_and_refreshes() {
    check_typescript(World::start().await, "/mcp", json!({})).await;
}

#[tokio::test]
async fn python_connects_calls_and_refreshes() {
    check_python(World::start().await, "/mcp", "auto").await;
}

#[tokio::test]
async fn a_url_works_as_people_paste_it() {
    check_typescript(World::start().await, "", json!({"major": 1})).await;
    check_typescript(World::start().await, "/mcp/", json!({})).await;
    check_python(World::start().await, "/", "legacy").await;
    let world = World::start().await;
    let by_name = format!("{}/mcp", world.url.replace("127.0.0.1", "localhost"));
    check_flow(&world, node("clients/flow.mjs"), &by_name, "{}").await;
}

#[tokio::test]
async fn two_replicas_share_the_flow() {
    check_typescript(two_replicas().await, "/mcp", json!({"major": 1})).await;
    check_typescript(two_replicas().await, "/mcp", json!({})).await;
    check_python(two_replicas().await, "/mcp", "auto").await;
}

#[tokio::test]
async fn two_replicas_share_the_event_stream_transport() {
    check_typescript(two_replicas().await, "/sse", json!({"major": 1, "sse": true})).await;
    check_typescript(two_replicas().await, "/sse", json!({"sse": true})).await;
}

#[tokio::test]
async fn the_demo_does_the_main_job_on_both_revisions_and_logs_no_secret() {
    let demo = Demo::start(&["--log", "debug"]).await;
    for revision in ["2025-11-25", "2026-07-28"] {
        let secrets = output(node("clients/main_job.mjs").args([&demo.mcp_url, revision])).await;
        let log = demo.process.log();
        assert!(log.contains("location.list"), "{log}");
        assert_eq!(secrets.split_whitespace().filter(|secret| !log.contains(secret)).count(), 4, "{log}");
    }
}
