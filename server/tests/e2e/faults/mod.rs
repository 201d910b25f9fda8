//! Real processes under load while they are killed, stopped and cut off.

use crate::programs::{self, Demo};

#[tokio::test]
async fn the_demo_answers_and_ends_cleanly_on_sigterm() {
    let mut demo = Demo::start(&[]).await;
    let call = ["call", "location.get", r#"{"location_id": 1}"#, "--as", "owner", "--url", &demo.mcp_url];
    assert!(programs::output(programs::mappy_mcp().args(call)).await.contains("渋谷店"));
    assert!(demo.process.terminate().await.success(), "{}", demo.process.log());
    assert!(!demo.directory.path().join("demo.json").exists());
}
