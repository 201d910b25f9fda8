//! `all_accounts` shows each login all that it may reach, and nothing else. The catalog says which tools take it.

use std::collections::BTreeSet;

use mappy_mcp::contract::{TOOLS, Tool};
use mappy_mcp::sandbox::LOGINS;
use mappy_mcp::schema::Schema;
use serde_json::{Value, json};

use super::raw::{self, text};
use super::{days_ago, int, with};
use crate::harness::World;

/// Each tool with its arguments, and the name of its rows.
fn tools(world: &World) -> Vec<(&'static Tool, Value, &'static str)> {
    let takes = |tool: &Tool, name: &str| Schema::of(tool).arguments.properties.contains_key(name);
    let ask = |tool: &'static Tool| {
        let period = json!({"since": days_ago(world, 25), "until": days_ago(world, 18)});
        let arguments = if takes(tool, "since") { period } else { json!({}) };
        let rows = Schema::of(tool).answer.properties.iter().find(|(_, field)| field.items.is_some()).unwrap().0;
        (tool, with(&arguments, json!({"limit": 100})), rows.as_str())
    };
    let tools: Vec<_> = TOOLS.iter().filter(|tool| takes(tool, "all_accounts")).map(ask).collect();
    assert_eq!(tools.len(), 5);
    tools
}

fn reach(login: &str) -> Vec<i64> {
    match login {
        "owner" => vec![1, 2, 3, 4],
        "manager" => vec![2, 3, 4],
        "store" => vec![3],
        "rival" => vec![5],
        "agency" => (101..=140).collect(),
        _ => panic!("say whom {login} may act for"),
    }
}

#[tokio::test]
async fn all_accounts_gives_the_rows_of_each_account_once() {
    let world = World::start().await;
    let held = raw::rows(&world, "SELECT user_id, location_id FROM user_locations");
    let without_account =
        |row: &Value| with(row, json!({"user_id": null, "user_name": null})).as_object().unwrap().clone();
    let key =
        |row: &Value| BTreeSet::from_iter(without_account(row).iter().map(|(name, value)| format!("{name}={value}")));
    for login in LOGINS.iter().map(|login| login.login).filter(|login| *login != "supervisor") {
        let client = world.client(login).await;
        for (tool, arguments, name) in tools(&world) {
            let rows = client.all_rows(tool.name, with(&arguments, json!({"all_accounts": true})), name).await;
            let mut expected = BTreeSet::new();
            for user_id in reach(login) {
                let own = client.all_rows(tool.name, with(&arguments, json!({"user_id": user_id})), name).await;
                assert!(own.iter().all(|row| row.get("user_id").is_none()));
                expected.extend(own.iter().map(key));
            }
            assert!(
                rows.len() == expected.len() && BTreeSet::from_iter(rows.iter().map(key)) == expected,
                "{login} {}",
                tool.name
            );
            assert!(!rows.is_empty() || login == "store", "{login} {}", tool.name);
            for row in rows {
                let pair =
                    json!({"user_id": row["user_id"], "location_id": row.get("location_id").unwrap_or(&row["id"])});
                assert!(
                    held.contains(&pair) && reach(login).contains(&int(&row["user_id"])),
                    "{login} was shown {row}"
                );
            }
        }
    }
}

#[tokio::test]
async fn all_accounts_widens_nothing_else() {
    let world = World::start().await;
    let (agency, supervisor) = (world.client("agency").await, world.client("supervisor").await);
    for (tool, arguments, _) in tools(&world) {
        let all = with(&arguments, json!({"all_accounts": true}));
        let refusal = supervisor.fails(tool.name, all.clone(), "INVALID_ARGUMENTS").await;
        assert!(refusal.to_string().contains("user_id"), "{refusal}");
        agency.fails(tool.name, with(&all, json!({"user_id": 101})), "INVALID_ARGUMENTS").await;
        agency.fails(tool.name, with(&all, json!({"group_id": 1})), "INVALID_GROUP").await;
        agency.fails(tool.name, with(&all, json!({"all_accounts": false})), "USER_REQUIRED").await;
        if Schema::of(tool).arguments.properties.contains_key("location_id") {
            agency.fails(tool.name, with(&all, json!({"location_id": 1})), "FORBIDDEN_LOCATION").await;
        }
    }
    let batch = raw::rows(&world, "SELECT batch_id FROM operations");
    agency
        .fails("post_list", json!({"all_accounts": true, "batch_id": text(&batch[0]["batch_id"])}), "NOT_FOUND")
        .await;
}
