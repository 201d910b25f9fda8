//! The binary, run as a user runs it.

use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::{Child, Command};

use crate::harness::{BACKEND_SECRET, Fault, Response, SECRET, World, eventually, http};

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mappy-mcp"));
    command.args(arguments).env_clear().stdin(Stdio::null()).kill_on_drop(true);
    command
}

/// Whether it succeeded, and what it printed to each stream.
async fn run(command: &mut Command) -> (bool, String, String) {
    let output = command.output().await.unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

async fn start_demo(directory: &Path) -> (Child, Value) {
    let mut demo = command(&["demo", "--listen", "127.0.0.1:0"]);
    let demo = demo
        .env("MAPPY_MCP_DATA_DIR", directory)
        .env("MAPPY_MCP_LANGUAGE", "en")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let published = eventually("demo.json", async || std::fs::read_to_string(directory.join("demo.json")).ok()).await;
    (demo, published.parse().unwrap())
}

#[cfg(unix)]
#[tokio::test]
async fn the_demo_answers_call_and_audit_and_its_tokens_outlive_a_restart() {
    let directory = TempDir::new().unwrap();
    let data_dir = directory.path().to_str().unwrap();
    let (demo, published) = start_demo(directory.path()).await;
    let mode = std::os::unix::fs::PermissionsExt::mode(
        &std::fs::metadata(directory.path().join("demo.json")).unwrap().permissions(),
    );
    assert_eq!((mode & 0o777, published["accounts"].as_array().unwrap().len()), (0o600, 6));
    let (url, token) =
        (published["mcp_url"].as_str().unwrap(), published["accounts"][0]["access_token"].as_str().unwrap());
    let call = async |arguments: &[&str]| run(command(&["call", "--url", url]).args(arguments)).await;

    let (succeeded, result, _) = call(&["location.list", r#"{"q": "渋谷"}"#, "--as", "owner"]).await;
    let result: Value = result.parse().unwrap();
    assert!(succeeded && result["data"]["locations"][0]["title"] == "渋谷店", "{result}");
    let (succeeded, error, _) = call(&["location_get", r#"{"location_id": 201}"#, "--as", "owner"]).await;
    assert!(!succeeded && error.contains("FORBIDDEN_LOCATION"), "{error}");
    for (arguments, hint) in [
        (&["location.list", "--as", "nobody"][..], "owner, manager"),
        (&["location.list"], "--as owner"),
        (&["location.lst", "--as", "owner"], "location_list"),
        (&["location.list", "{", "--as", "owner"], "not JSON"),
    ] {
        let (succeeded, _, error) = call(arguments).await;
        assert!(!succeeded && error.contains(hint), "{error}");
    }
    let request_id = result["meta"]["request_id"].as_str().unwrap();
    eventually("the audit event", async || {
        run(&mut command(&["audit", "--data-dir", data_dir])).await.1.contains(request_id).then_some(())
    })
    .await;
    assert!(
        run(&mut command(&["demo", "--listen", "127.0.0.1:0", "--data-dir", data_dir]))
            .await
            .2
            .contains("another server")
    );

    assert!(Command::new("kill").arg(demo.id().unwrap().to_string()).status().await.unwrap().success());
    let output = demo.wait_with_output().await.unwrap();
    let (greeting, logs) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert!(
        output.status.success()
            && greeting.contains("supervisor")
            && greeting.contains(&format!("claude mcp add --transport http mappy {url}")),
        "{greeting}"
    );
    let logs: Vec<Value> = logs.lines().map(|line| line.parse().unwrap()).collect();
    assert!(
        logs.iter()
            .any(|line| line["request_id"] == request_id && line["tool"] == "location.list" && line["result"] == "OK")
    );
    assert!(!json!(logs).to_string().contains("eyJ"));

    let (_demo, restarted) = start_demo(directory.path()).await;
    assert!(
        run(command(&["call", "location.list", "--url", restarted["mcp_url"].as_str().unwrap()])
            .env("MAPPY_MCP_TOKEN", token))
        .await
        .0
    );
}

#[cfg(unix)]
#[tokio::test]
async fn no_log_line_is_lost_to_a_late_reader_or_a_fatal_error() {
    /// Their lines are more than a pipe holds.
    const CALLS: usize = 500;
    let directory = TempDir::new().unwrap();
    let (demo, published) = start_demo(directory.path()).await;
    let (url, token) =
        (published["mcp_url"].as_str().unwrap(), published["accounts"][0]["access_token"].as_str().unwrap());
    let (client, call) =
        (http(), json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "location_get"}}));
    for _ in 0..CALLS {
        assert_eq!(Response::of(client.post(url).bearer_auth(token).json(&call)).await.status, 200);
    }
    // The demo fails to remove its file at the very end, if a directory has taken its place.
    std::fs::remove_file(directory.path().join("demo.json")).unwrap();
    std::fs::create_dir(directory.path().join("demo.json")).unwrap();
    assert!(Command::new("kill").arg(demo.id().unwrap().to_string()).status().await.unwrap().success());
    let logs = String::from_utf8(demo.wait_with_output().await.unwrap().stderr).unwrap();
    let (lines, last) = logs.trim_end().rsplit_once('\n').unwrap();
    assert!(last.starts_with("error: "), "{last}");
    let lines: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    let calls: Vec<_> = lines.iter().filter(|line| line["message"] == "call").collect();
    assert_eq!(calls.len(), CALLS);
    let fields: Vec<_> = calls[0].as_object().unwrap().keys().collect();
    assert_eq!(fields, ["timestamp", "level", "message", "request_id", "tool", "principal", "result", "elapsed_ms"]);
    assert!(lines.iter().any(|line| line["message"] == "stopping once running calls have finished"));
}

#[tokio::test]
async fn the_demo_stays_on_loopback_and_out_of_a_real_store() {
    assert!(run(&mut command(&["demo", "--listen", "0.0.0.0:0"])).await.2.contains("loopback"));
    let directory = TempDir::new().unwrap();
    let mut serve = command(&[
        "serve",
        "--listen",
        "127.0.0.1:0",
        "--public-url",
        "http://localhost",
        "--backend-url",
        "http://127.0.0.1:1",
        "--secret",
        SECRET,
        "--backend-secret",
        BACKEND_SECRET,
    ]);
    let mut serve = serve.arg("--data-dir").arg(directory.path()).stderr(Stdio::piped()).spawn().unwrap();
    let mut logs = tokio::io::AsyncBufReadExt::lines(tokio::io::BufReader::new(serve.stderr.take().unwrap()));
    assert!(logs.next_line().await.unwrap().unwrap().contains("listening"));
    serve.kill().await.unwrap();
    assert!(
        run(command(&["demo", "--listen", "127.0.0.1:0", "--data-dir"]).arg(directory.path()))
            .await
            .2
            .contains("`serve` has used this store")
    );
}

#[tokio::test]
async fn serve_names_the_setting_that_is_missing_or_weak() {
    let good = [
        ("SECRET", SECRET),
        ("BACKEND_SECRET", BACKEND_SECRET),
        ("BACKEND_URL", "http://127.0.0.1:1"),
        ("PUBLIC_URL", "https://mcp.example.com"),
    ];
    let cases = [
        ("SECRET", None),
        ("SECRET", Some("too-short")),
        ("SECRET", Some("change-me-please-1change-me-please-1")),
        ("PREVIOUS_SECRET", Some("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab")),
        ("BACKEND_SECRET", None),
        ("BACKEND_SECRET", Some(SECRET)),
        ("BACKEND_URL", None),
        ("PUBLIC_URL", Some("http://mcp.example.com")),
        ("PUBLIC_URL", Some("https://example.com/tools")),
        ("DATA_DIR", None),
    ];
    for (name, value) in cases {
        let settings = good.into_iter().filter(|(other, _)| *other != name).chain(value.map(|value| (name, value)));
        let (succeeded, _, error) =
            run(command(&["serve"]).envs(settings.map(|(name, value)| (format!("MAPPY_MCP_{name}"), value)))).await;
        assert!(
            !succeeded && error.contains(&format!("MAPPY_MCP_{name}")) && !error.contains(SECRET),
            "{name}: {error}"
        );
    }
    assert!(!run(command(&["serve", "--help"]).env("MAPPY_MCP_SECRET", SECRET)).await.1.contains(SECRET));
}

#[tokio::test]
async fn audit_filters_the_trail_and_sends_rejected_events_again() {
    let world = World::start().await;
    let (owner, agency) = (world.client("owner").await, world.client("agency").await);
    let listed = owner.ok("location.list", json!({})).await;
    owner.fails("location.get", json!({"location_id": 201}), "FORBIDDEN_LOCATION").await;
    agency.ok("location.list", json!({"user_id": 101})).await;
    world.audit_trail().await;
    let store = world.flags.iter().position(|flag| flag == "--data-dir" || flag == "--redis-url").unwrap();
    let audit = async |filters: &[&str]| {
        let mut audit =
            command(&["audit", "--json", "--backend-url", &world.mappy.url, "--backend-secret", BACKEND_SECRET]);
        let (succeeded, lines, error) = run(audit.args(&world.flags[store..store + 2]).args(filters)).await;
        assert!(succeeded, "{error}");
        lines.lines().count()
    };
    let cases = [
        (&["--kind", "tool_call"][..], 3),
        (&["--kind", "tool_call", "--limit", "2"], 2),
        (&["--tool", "location_list"], 2),
        (&["--result", "forbidden_location"], 1),
        (&["--user", "101"], 1),
        (&["--principal", "user:1", "--tool", "location.list"], 1),
        (&["--request-id", listed["meta"]["request_id"].as_str().unwrap()], 1),
        (&["--kind", "tool_call", "--since", "2020/1/1"], 3),
        (&["--until", "2020-01-01"], 0),
    ];
    for (filters, events) in cases {
        assert_eq!(audit(filters).await, events, "{filters:?}");
    }

    world.mappy.always("/audit-events", Fault::answer(422, ""));
    owner.ok("group.list", json!({})).await;
    eventually("the event to be set aside", async || (audit(&["--set-aside"]).await == 1).then_some(())).await;
    world.mappy.recover();
    audit(&["--set-aside", "--retry"]).await;
    world.audit_trail().await;
    assert_eq!([audit(&["--set-aside"]).await, audit(&["--tool", "group.list"]).await], [0, 1]);
}
