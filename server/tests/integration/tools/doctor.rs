//! `mappy-mcp doctor` on the fields that phase 5 adds to earlier tools.

use serde_json::{Value, json};

use super::{list, raw};
use crate::harness::{BACKEND_SECRET, Fault, World};

async fn doctor(world: &World, flags: &[&str]) -> Value {
    let mut doctor = tokio::process::Command::new(env!("CARGO_BIN_EXE_mappy-mcp"));
    doctor.env_clear().args(["doctor", "--backend-only", "--json", "--user", "1", "--other-tenant", "5"]);
    doctor.args(["--backend-url", &world.mappy.url, "--backend-secret", BACKEND_SECRET]).args(flags);
    serde_json::from_slice(&doctor.output().await.unwrap().stdout).unwrap()
}

#[tokio::test]
async fn the_sandbox_passes_every_check_and_is_not_written_to() {
    let world = World::start().await;
    let before = raw::fingerprint(&world)["items"];
    let report = doctor(&world, &[]).await;
    assert_eq!(json!([report["passed"], report["ready_phase"]]), json!([true, 5]), "{report:#}");
    for name in
        ["post.create", "location.hours.set", "location.update_many", "post.update", "batch.retry", "activity.undo"]
    {
        let tool = list(&report["tools"]).iter().find(|tool| tool["tool"] == name).unwrap();
        let later = if tool["phase"] == 5 { Value::Null } else { "ok".into() };
        assert_eq!(json!([tool["verdict"], tool["later_fields"]["verdict"]]), json!(["ok", later]), "{tool:#}");
    }
    assert_eq!(raw::fingerprint(&world)["items"], before);

    world.mappy.always("/activity/undo", Fault::answer(501, json!({"error_code": "NOT_IMPLEMENTED"})));
    for (flags, passed) in [(&[][..], false), (&["--phase", "4"], true)] {
        let report = doctor(&world, flags).await;
        assert_eq!(json!([report["passed"], report["ready_phase"]]), json!([passed, 4]), "{flags:?}");
    }
}
