//! The official conformance suite, against the demo.

use crate::programs::{Demo, node, output};

async fn passes(script: &str) {
    let (demo, results) = (Demo::start(&[]).await, tempfile::tempdir().unwrap());
    let mut command = node(script);
    print!("{}", output(command.args([&demo.origin, demo.token("owner")]).current_dir(&results)).await);
}

#[tokio::test]
async fn the_server_scenarios_pass() {
    passes("conformance/server.mjs").await;
}

#[tokio::test]
async fn the_authorization_scenarios_pass() {
    passes("conformance/authorization.mjs").await;
}
