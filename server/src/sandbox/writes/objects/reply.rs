//! The reply to a review.

use serde_json::{Value, json};

use super::present::Present;
use crate::contract::ToolId;
use crate::sandbox::db::Db;
use crate::sandbox::refusal::Answer;
use crate::sandbox::writes::change::FieldChange;
use crate::sandbox::writes::reason::Reason;
use crate::sandbox::writes::{google, placeholders};

const FIELD: &str = "reply";
/// Beside the field: the reply, unless Google has rejected it. Nobody sees such a one, so the review is unanswered.
const PUBLIC: &str = "public_reply";

pub fn read(db: Db, location: i64, review: Option<i64>) -> Answer<Present> {
    let sql = r#"SELECT id AS review_id, reviewer_name, rating, comment, created_at AS "create_time:time"
                 FROM reviews WHERE id = :review"#;
    let review = json!({"review": review});
    let Some(subject) = db.first::<Value>(sql, &review)? else { return Present::of(db, location, FIELD, None) };
    let sql =
        "SELECT reply AS value, iif(reply_state = 'REJECTED', NULL, reply) AS public FROM reviews WHERE id = :review";
    let mut row = db.row(sql, &review)?;
    let (public, name) = (row["public"].take(), subject["reviewer_name"].clone());
    row["subject"] = subject;
    let mut present = Present::of(db, location, FIELD, Some(row))?;
    (present.values[PUBLIC], present.placeholders["review.name"]) = (public, name);
    Ok(present)
}

pub fn put(present: &Present, text: &str, overwrite: bool) -> Result<FieldChange, Reason> {
    let before = present.values[PUBLIC].clone();
    if !before.is_null() && !overwrite {
        return Err(Reason::ReplyExists);
    }
    let after =
        placeholders::fill(&text.into(), placeholders::schema(ToolId::ReviewReply, FIELD), &present.placeholders)?;
    Ok(FieldChange::new(FIELD, before, after))
}

pub fn record(db: Db, mut params: Value) -> Answer<()> {
    let state = params["after"].as_str().map(|text| if google::rejects(text) { "REJECTED" } else { "APPROVED" });
    params["state"] = state.into();
    let sql = "UPDATE reviews SET reply = :after, replied_at = iif(:after IS NULL, NULL, :now), reply_state = :state,
                 updated_at = :now
               WHERE id = :id";
    db.run(sql, &params).map(drop)
}
