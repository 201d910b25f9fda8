//! What the real binary tells Prometheus and CloudWatch.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::harness::{Response, eventually, http};
use crate::programs::{Demo, mappy_mcp};

/// Two reads that succeed, one that Mappy refuses, and one past the rate limit.
async fn demo_after_four_calls(flags: &[&str]) -> Demo {
    let demo = Demo::start(&[flags, &["--rate-read", "3"]].concat()).await;
    for (store, succeeds) in [(1, true), (2, true), (201, false), (1, false)] {
        let arguments = json!({"location_id": store}).to_string();
        let call = ["call", "location.get", &arguments, "--as", "owner", "--url", &demo.mcp_url];
        assert_eq!(mappy_mcp().args(call).output().await.unwrap().status.success(), succeeds);
    }
    demo
}

fn json_lines(log: &str) -> impl Iterator<Item = Value> {
    log.lines().filter(|line| line.starts_with('{')).map(|line| line.parse().unwrap())
}

#[cfg(unix)]
#[tokio::test]
async fn prometheus_reads_calls_errors_limits_and_the_backlog_from_a_listener_of_its_own() {
    let mut demo = demo_after_four_calls(&["--metrics-listen", "127.0.0.1:0"]).await;
    let announced = json_lines(&demo.process.log()).find(|line| line["message"] == "serving /metrics").unwrap();
    let url = format!("http://{}/metrics", announced["address"].as_str().unwrap());
    let read = eventually("an empty backlog", async || {
        Some(Response::of(http().get(&url)).await).filter(|read| read.text.contains("mappy_mcp_audit_backlog 0\n"))
    })
    .await;
    assert!(read.header("content-type").starts_with("application/openmetrics-text") && read.text.ends_with("# EOF\n"));
    for line in [
        r#"mappy_mcp_calls_total{tool="location.get",result="OK"} 2"#,
        r#"mappy_mcp_calls_total{tool="location.get",result="FORBIDDEN_LOCATION"} 1"#,
        r#"mappy_mcp_calls_total{tool="location.get",result="RATE_LIMITED"} 1"#,
        r#"mappy_mcp_call_seconds_count{tool="location.get"} 4"#,
        r#"mappy_mcp_limit_hits_total{limit="reads"} 1"#,
    ] {
        assert!(read.text.lines().any(|found| found == line), "{line} is not in\n{}", read.text);
    }
    let backend_requests = read.text.lines().find_map(|line| line.strip_prefix("mappy_mcp_backend_seconds_count "));
    assert!(backend_requests.unwrap().parse::<u32>().unwrap() >= 3);
    assert_eq!(Response::of(http().get(format!("{}/metrics", demo.origin))).await.status, 404);

    assert!(demo.process.terminate().await.success());
    assert!(!demo.process.log().contains("_aws"), "CloudWatch lines were not asked for");
}

#[cfg(unix)]
#[tokio::test]
async fn cloudwatch_gets_the_same_as_log_lines_with_every_metric_that_an_alarm_watches() {
    let mut demo = demo_after_four_calls(&["--cloudwatch-namespace", "Mappy/Test", "--log", "off"]).await;
    assert!(demo.process.terminate().await.success());
    let lines: Vec<Value> = json_lines(&demo.process.log()).collect();
    let mut names = HashSet::new();
    for line in &lines {
        let directive = &line["_aws"]["CloudWatchMetrics"][0];
        assert!(
            line["_aws"]["Timestamp"].as_i64().unwrap() > 1_700_000_000_000 && directive["Namespace"] == "Mappy/Test"
        );
        for dimension in directive["Dimensions"][0].as_array().unwrap() {
            assert!(line[dimension.as_str().unwrap()].is_string(), "{line}");
        }
        for name in directive["Metrics"].as_array().unwrap().iter().map(|metric| metric["Name"].as_str().unwrap()) {
            assert!(line[name].is_number() || line[name][0].is_number(), "{name} has no value in {line}");
            names.insert(name);
        }
    }
    let total = |dimension: &str, value: Value, metric: &str| -> u64 {
        let matching = lines.iter().filter(|line| line[dimension] == value);
        matching
            .filter_map(|line| line[metric].as_u64().or(line[metric].as_array().map(|values| values.len() as u64)))
            .sum()
    };
    for tool in [json!("location.get"), Value::Null] {
        assert_eq!(
            ["Calls", "Errors", "Latency", "Faults"].map(|metric| total("Tool", tool.clone(), metric)),
            [4, 2, 4, 0]
        );
    }
    assert_eq!(total("Limit", json!("reads"), "LimitHits"), 1);

    let template = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/deploy/cloudformation.yaml")).unwrap();
    let ours = regex::Regex::new(r"Namespace: !Ref AWS::StackName\s+MetricName: (\w+)").unwrap();
    let watched: HashSet<&str> = ours.captures_iter(&template).map(|found| found.get(1).unwrap().as_str()).collect();
    assert!(!watched.is_empty() && watched.is_subset(&names), "{watched:?} are not all among {names:?}");
}

#[tokio::test]
async fn a_taken_metrics_port_and_a_namespace_that_cloudwatch_would_drop_are_refused_by_name() {
    let (_taken, url) = crate::harness::listen();
    for [flag, value] in
        [["--metrics-listen", url.trim_start_matches("http://")], ["--cloudwatch-namespace", "AWS/ECS"]]
    {
        let ended = mappy_mcp().args(["demo", "--listen", "127.0.0.1:0", flag, value]).output().await.unwrap();
        assert!(!ended.status.success() && String::from_utf8(ended.stderr).unwrap().contains(flag));
    }
}
