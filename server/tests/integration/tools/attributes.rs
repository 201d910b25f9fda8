//! A listing's attributes and open status, and what Google has changed or is reviewing.

use std::time::Duration;

use serde_json::{Value, json};

use super::{ask_approval, failures, list, raw, run_approved, write, written};
use crate::harness::World;

fn edit(location: i64, changes: Value) -> Value {
    json!({"location_id": location, "changes": changes})
}

fn attributes(world: &World, location: i64) -> Vec<Value> {
    raw::rows(
        world,
        &format!("SELECT attribute_id AS id, value FROM location_attributes WHERE location_id = {location}"),
    )
}

#[tokio::test]
async fn a_store_takes_only_its_own_attributes_and_their_values() {
    let world = World::start().await;
    let (owner, agency) = (world.client("owner").await, world.client("agency").await);
    let before = raw::fingerprint(&world);
    for attribute in [
        json!({"id": "has_takeout", "value": "YES"}),
        json!({"id": "has_takeout", "remove": true}),
        json!({"id": "wi_fi", "value": "YES"}),
        json!({"id": "url_appointment", "value": "javascript:alert(1)"}),
    ] {
        let asked = json!({"location_ids": [1], "changes": {"attributes": [attribute]}, "dry_run": true});
        assert_eq!(owner.data("location_update_many", asked).await["would_execute"], false, "{attribute}");
    }
    assert_eq!(raw::fingerprint(&world), before);
    assert_eq!(owner.data("attribute_list", json!({"q": "ﾃｲｸｱｳﾄ"})).await["attributes"], json!([]));

    // The first client is a cafe, and the second a clinic.
    let found = agency.data("attribute_list", json!({"q": "ﾃｲｸｱｳﾄ", "user_id": 101})).await["attributes"].take();
    assert_eq!(
        found,
        json!([{"id": "has_takeout", "name": "テイクアウト", "choices": ["YES", "NO"], "location_count": 1}])
    );
    let takeout = json!({"id": "has_takeout", "value": "NO"});
    let asked = json!({"locations": {"all": true, "user_ids": [101, 106]}, "changes": {"attributes": [takeout]}});
    let ended = written(&world, &agency, "location_update_many", asked).await;
    assert_eq!(failures(&ended, "location_id"), json!([[311, "INVALID_ATTRIBUTE"]]));
    assert!(attributes(&world, 301).contains(&takeout) && !attributes(&world, 311).contains(&takeout));
}

#[tokio::test]
async fn undo_restores_each_attribute_that_nobody_has_changed_since() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    raw::edit(
        &world,
        "DELETE FROM location_attributes WHERE location_id = 1;
         INSERT INTO location_attributes VALUES (1, 'pay_mobile_nfc', 'YES'), (1, 'wi_fi', 'paid_wi_fi')",
    );
    let link = json!({"id": "url_appointment", "value": "https://book.example.com/new"});
    let set = json!([{"id": "wi_fi", "remove": true}, link, {"id": "pay_credit_card", "value": "YES"}]);
    let changes = json!({"attributes": set, "open_status": "CLOSED_TEMPORARILY"});
    let preview = ask_approval(&owner, "location_update", edit(1, changes)).await;
    run_approved(&world, &owner, "location_update", &preview).await;
    let listing = owner.data("location_get", json!({"location_id": 1})).await;
    let ids = Value::from_iter(list(&listing["attributes"]).iter().map(|attribute| attribute["id"].clone()));
    assert_eq!(ids, json!(["pay_credit_card", "pay_mobile_nfc", "url_appointment"]));
    assert_eq!(listing["open_status"], "CLOSED_TEMPORARILY");

    raw::edit(&world, "UPDATE location_attributes SET value = 'NO' WHERE attribute_id = 'pay_credit_card'");
    let operation = raw::rows(&world, "SELECT id AS operation_id FROM operations WHERE tool = 'location.update'");
    ask_approval(&owner, "activity_undo", operation[0].clone()).await;
    written(&world, &owner, "activity_undo", operation[0].clone()).await;
    let left = [("pay_credit_card", "NO"), ("pay_mobile_nfc", "YES"), ("wi_fi", "paid_wi_fi")];
    assert_eq!(attributes(&world, 1), left.map(|(id, value)| json!({"id": id, "value": value})));
    assert_eq!(owner.data("location_get", json!({"location_id": 1})).await["open_status"], "OPEN");
}

#[tokio::test]
async fn a_closure_needs_approval_through_either_tool_and_never_follows_a_permanent_one() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let closure = json!({"open_status": "CLOSED_TEMPORARILY"});
    owner.fails("location_update", edit(1, closure.clone()), "CONFIRMATION_REQUIRED").await;
    owner.fails("location_update_many", json!({"items": [edit(1, closure.clone())]}), "CONFIRMATION_REQUIRED").await;
    raw::edit(&world, "INSERT INTO open_statuses VALUES (2, 'CLOSED_PERMANENTLY')");
    let ended =
        written(&world, &owner, "location_update_many", json!({"location_ids": [1, 2], "changes": closure})).await;
    assert_eq!(failures(&ended, "location_id"), json!([[2, "NOT_APPLICABLE"]]));
}

#[tokio::test]
async fn an_edit_replaces_googles_own_and_is_reviewed_for_a_while() {
    let world = World::start().await;
    let edits = async |location: i64| {
        let listing = world.client("owner").await.data("location_get", json!({"location_id": location})).await;
        json!([listing["google_edits"], listing["pending_edits"]])
    };
    assert_eq!(edits(9).await, json!([[], ["description"]]));
    assert_eq!(edits(8).await, json!([[{"field": "phone_numbers", "value": ["03-0000-9008"]}], []]));
    let phone = edit(8, json!({"phone_numbers": ["03-1234-5678"]}));
    write(&world, &world.client("owner").await, "location_update", phone).await;
    assert_eq!(edits(8).await, json!([[], ["phone_numbers"]]));
    world.clock.advance(Duration::from_secs(601));
    assert_eq!(edits(8).await, json!([[], []]));
}
