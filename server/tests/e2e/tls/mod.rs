//! Mappy and Redis behind TLS, with certificates that the tests make.

use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;
use tokio::process::Command;

use crate::harness::{BACKEND_SECRET, RedisServer, Response, SECRET, World, eventually, http, listen};
use crate::programs::{Process, mappy_mcp, node, output};

/// The paths of a key and its certificate, for 127.0.0.1.
async fn self_signed(directory: &Path) -> [String; 2] {
    let [key, certificate] = ["key.pem", "certificate.pem"].map(|name| directory.join(name).display().to_string());
    let mut openssl = Command::new("openssl");
    openssl.args(["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1", "-subj", "/CN=localhost"]);
    openssl.args(["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=critical,CA:FALSE"]);
    output(openssl.args(["-keyout", &key, "-out", &certificate])).await;
    [key, certificate]
}

#[tokio::test]
async fn mappy_is_reached_below_a_path_and_only_with_a_certificate_that_is_trusted_and_its_own() {
    let world = World::start().await;
    let [key, certificate] = self_signed(world.directory.path()).await;
    let mut front = Process::start(node("tls/front.mjs").args([&key, &certificate, &world.mappy.url]));
    let port: u16 = front.wait_for("the TLS front", |log| log.strip_suffix('\n')?.parse().ok()).await;
    let check = async |host: &str, trusted: Option<&str>| {
        let mut doctor = mappy_mcp();
        doctor.args(["doctor", "--backend-only", "--json", "--backend-secret", BACKEND_SECRET, "--backend-url"]);
        doctor.arg(format!("https://{host}:{port}/below")).envs(trusted.map(|file| ("SSL_CERT_FILE", file)));
        let report: Value = serde_json::from_slice(&doctor.output().await.unwrap().stdout).unwrap();
        report["checks"][0].clone()
    };
    let reached = check("127.0.0.1", Some(&certificate)).await;
    assert_eq!(reached["verdict"], "ok", "{reached}");
    for refused in [check("127.0.0.1", None).await, check("localhost", Some(&certificate)).await] {
        assert_eq!(refused["verdict"], "failed", "{refused}");
    }
}

#[tokio::test]
async fn redis_takes_tls_and_a_password_and_a_wrong_one_is_never_printed() {
    let directory = TempDir::new().unwrap();
    let [key, certificate] = self_signed(directory.path()).await;
    let tls = [
        "--port",
        "0",
        "--tls-port",
        "{port}",
        "--tls-auth-clients",
        "no",
        "--tls-key-file",
        &key,
        "--tls-cert-file",
        &certificate,
    ];
    let redis = RedisServer::start(&[&tls[..], &["--requirepass", "p@ss/word"]].concat()).await;

    let serve = |password: &str, url: &str| {
        let mut serve = mappy_mcp();
        serve.args([
            "serve",
            "--listen",
            url.trim_start_matches("http://"),
            "--public-url",
            url,
            "--backend-url",
            "http://127.0.0.1:1",
        ]);
        serve.args(["--secret", SECRET, "--backend-secret", BACKEND_SECRET]);
        serve.env("MAPPY_MCP_REDIS_URL", format!("rediss://:{password}@127.0.0.1:{}", redis.port));
        serve
    };
    let url = listen().1;
    let trusting = |password| {
        let mut serve = serve(password, &url);
        serve.env("SSL_CERT_FILE", &certificate);
        serve
    };
    // The first has the right password but no reason to trust the certificate.
    for mut refused in [serve("p%40ss%2Fword", &url), trusting("wrong-guess")] {
        let ended = refused.output().await.unwrap();
        let error = String::from_utf8(ended.stderr).unwrap();
        assert!(!ended.status.success() && error.contains("MAPPY_MCP_REDIS_URL"), "{error}");
        assert!(!error.contains("wrong-guess") && !error.contains("p@ss") && !error.contains("p%40ss"), "{error}");
    }
    let mut server = Process::start(&mut trusting("p%40ss%2Fword"));
    server.wait_for("the server", |log| log.contains("listening").then_some(())).await;
    eventually("readiness", async || {
        (Response::of(http().get(format!("{url}/ready"))).await.status == 200).then_some(())
    })
    .await;
}
