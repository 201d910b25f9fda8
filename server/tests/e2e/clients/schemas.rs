//! Model vendors' own libraries turn our tools into their function declarations, and call them.

use std::time::Duration;

use mappy_mcp::contract::TOOLS;
use serde_json::{Value, json};

use crate::harness::World;
use crate::programs::{output, python};

/// The script's stand-in model calls each tool with its first example, as a preview if it writes.
async fn check(library: &str) {
    let world = World::builder().without_worker().start().await;
    let client = world.client("owner").await;
    let call = |tool: &mappy_mcp::contract::Tool| {
        let mut arguments: Value = tool.examples[0].input.parse().unwrap();
        if tool.write.is_some() {
            arguments["dry_run"] = true.into();
        }
        (tool.wire_name, arguments)
    };
    let calls: Value = TOOLS.iter().map(call).collect();
    let mut script = python("clients/schemas.py");
    let heard = output(script.args([library, &client.url, &calls.to_string()]).env("TOKEN", client.token())).await;

    let heard: Value = heard.parse().unwrap();
    // batch.status may be asked about one batch once a second.
    tokio::time::sleep(Duration::from_millis(1_100)).await;
    let through_library = world.mappy.requests().len();
    for (name, arguments) in calls.as_object().unwrap() {
        let direct = client.call(name, arguments.clone()).await;
        assert_ne!(direct.code(), "INVALID_ARGUMENTS", "{name}");
        assert_eq!(outline(&heard[name]), outline(&direct.body), "{name}");
    }
    let seen = world.mappy.requests();
    let mut sent: Vec<_> = seen.iter().map(|it| format!("{}?{} {}", it.path, it.query, it.body["input"])).collect();
    let (by_library, directly) = sent.split_at_mut(through_library);
    by_library.sort();
    directly.sort();
    assert_eq!(by_library, directly);
}

/// A result's values can depend on the time, so only its fields are compared.
fn outline(body: &Value) -> Value {
    json!([body["data"].as_object().map(|data| data.keys().collect::<Vec<_>>()), body["error_code"]])
}

#[tokio::test]
async fn google_genai_declares_and_calls_every_tool() {
    check("google-genai").await;
}

#[tokio::test]
async fn openai_agents_makes_every_schema_strict_and_calls_it() {
    check("openai-agents").await;
}
