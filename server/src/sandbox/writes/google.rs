//! "Google": a table of the requests that it accepted. It refuses a few locations.

use jiff::Timestamp;
use serde_json::json;

use super::Step;
use crate::contract::{ErrorCode, Text};
use crate::sandbox::call::Call;
use crate::sandbox::db::Db;
use crate::sandbox::refusal::{Answer, Refusal};

pub const PERMISSION_DENIED: &str = "GBP_PERMISSION_DENIED";
pub const DENIAL: Text = Text {
    ja: "この店舗を管理する権限が Google 側にありません。",
    en: "Google does not let this account manage the store.",
};
pub const HAS_BEEN_REFUSING: Text = Text {
    ja: "この店舗への更新は Google に拒否され続けています。",
    en: "Google has been refusing changes to this store.",
};

pub fn refuses(db: Db, location_id: i64) -> Answer<bool> {
    db.value(r#"SELECT google_refuses AS "refuses:bool" FROM locations WHERE id = :id"#, &json!({"id": location_id}))
}

pub fn refusal(call: &Call, location_id: i64) -> Refusal {
    let details = json!({"location_id": location_id, "status": "PERMISSION_DENIED"});
    Refusal::saying(ErrorCode::GbpError, call.request.language.say(DENIAL), details)
}

/// Returns whether Google accepted the step.
pub fn send(db: Db, step: &Step, batch_item: Option<i64>, now: Timestamp) -> Answer<bool> {
    if refuses(db, step.location_id)? {
        return Ok(false);
    }
    let request =
        json!({"item": batch_item, "location": step.location_id, "action": step.action, "at": now.as_second()});
    db.run("INSERT INTO google_requests VALUES (NULL, :item, :location, :action, :at)", &request)?;
    Ok(true)
}

pub fn has_received(db: Db, batch_item: i64) -> Answer<bool> {
    let sql = "SELECT id FROM google_requests WHERE batch_item_id = :item";
    Ok(!db.rows(sql, &json!({"item": batch_item}))?.is_empty())
}
