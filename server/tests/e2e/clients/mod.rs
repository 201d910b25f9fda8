//! The official clients, given only a URL.

mod schemas;

use std::time::Duration;

use axum::extract::Path;
use axum::routing::any;
use mappy_mcp::store::{Mutation, Transaction};
use serde_json::{Value, json};
use tokio::process::Command;

use crate::harness::{World, listen};
use crate::programs::{Demo, node, output, python};

/// A URL below which a script lets time go by: `/25` is 25 minutes.
fn clock_url(world: &World) -> String {
    let ((listener, url), app) = (listen(), world.app().clone());
    let replicas: Vec<_> = world.replicas.iter().map(|replica| replica.app.clone()).collect();
    let pass = async move |Path(minutes): Path<u64>| {
        let time = Duration::from_secs(minutes * 60);
        // Timers go by real time, so this does their work: it flushes counted events, and keeps open streams' records.
        for replica in &replicas {
            replica.audit.flush().await;
        }
        for (key, _) in app.store.scan("stream:").await.unwrap() {
            app.store.commit(Transaction::new().write(key, Mutation::Prolong(time * 2))).await.unwrap();
        }
        app.clock.advance(time);
    };
    tokio::spawn(axum::serve(listener, axum::Router::new().route("/{minutes}", any(pass))).into_future());
    url
}

pub fn pass_25_minutes(world: &World) -> String {
    format!("{}/25", clock_url(world))
}

/// Runs the script, and then looks for every step in the audit trail.
async fn check_flow(world: &World, mut script: Command, url: &str, options: &str) {
    output(script.args([url, &clock_url(world), options])).await;
    let trail = world.audit_trail().await;
    let steps = trail.iter().filter(|event| event["result"] == "OK").filter_map(|event| {
        [&event["details"]["step"], &event["details"]["grant_type"], &event["tool"]].into_iter().find_map(Value::as_str)
    });
    let call = "location.list";
    let authorization = ["sign_in", "consent", "authorization_code", call];
    let mut expected =
        [&["register"][..], &authorization, &[call, "refresh_token", call, "refresh_token", call]].concat();
    // An event stream belongs to its grant, so that transport's client connects anew instead.
    if !url.ends_with("/sse") {
        expected.extend(authorization);
    }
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
