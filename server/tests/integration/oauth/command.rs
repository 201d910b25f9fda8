//! `mappy-mcp grants`, beside a running server.

use serde_json::Value;
use tokio::process::Command;

use super::flow::{Flow, assert_refused, revocations, works};
use crate::harness::World;

async fn grants(world: &World, arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mappy-mcp"));
    command.env_clear().arg("grants").args(arguments);
    match &world.redis {
        Some(redis) => command.env("MAPPY_MCP_REDIS_URL", redis.url()),
        None => command.arg("--data-dir").arg(world.data_dir()),
    };
    let ran = command.output().await.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if ran.status.success() { Ok(text(ran.stdout)) } else { Err(text(ran.stderr)) }
}

#[tokio::test]
async fn an_operator_lists_and_revokes() {
    let world = World::start().await;
    let (first, second) = (Flow::named(&world, "First").await, Flow::named(&world, "Second").await);
    let owners = [first.connect().await, second.connect_with("owner", &[], &[("writes", "all")]).await];
    // The agency is admin 1, as the owner is user 1.
    let (agency, rival) = (first.connect_with("agency", &[], &[]).await, first.connect_with("rival", &[], &[]).await);

    let table = grants(&world, &["list", "--principal", "user:1"]).await.unwrap();
    let rows: Vec<&str> = table.lines().skip(1).collect();
    assert!(
        rows.len() == 2 && rows[0].contains("Second") && rows[0].contains("write") && rows[1].contains("read"),
        "{table}"
    );
    let line = grants(&world, &["list", "--client", "Second", "--json"]).await.unwrap();
    let id = serde_json::from_str::<Value>(&line).unwrap()["id"].as_str().unwrap().to_owned();

    assert!(grants(&world, &["revoke"]).await.unwrap_err().contains("--principal"));
    assert!(grants(&world, &["revoke", "--client", "Third"]).await.unwrap_err().contains("no connections match"));
    assert_eq!(grants(&world, &["revoke", &id]).await.unwrap(), "Connections revoked: 1\n");
    assert!(grants(&world, &["revoke", &id]).await.unwrap_err().contains("there is no connection"));
    assert!(works(&world, &owners[0].access).await && !works(&world, &owners[1].access).await);

    grants(&world, &["revoke", "--principal", "user:1"]).await.unwrap();
    assert!(!works(&world, &owners[0].access).await && works(&world, &agency.access).await);
    let uncollected = first.code().await;
    assert_eq!(grants(&world, &["revoke", "--all"]).await.unwrap(), "Connections revoked: 3\n");
    assert_refused(&first.exchange(&uncollected, &[]).await, "invalid_grant");
    assert!(!works(&world, &rival.access).await);
    assert_eq!(revocations(&world).await, ["operator"; 5]);
}
