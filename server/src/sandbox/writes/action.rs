//! The things that can be done to a location on Google: what each would change, and how it is recorded once done.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::listing::{FieldChange, ListingEdit};
use super::review::Review;
use crate::contract::ErrorCode;
use crate::sandbox::db::Db;
use crate::sandbox::digest;
use crate::sandbox::refusal::{Answer, Refusal};

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Action {
    /// The id is given when the post is queued, so that it can be taken down before it is sent.
    CreatePost {
        post_id: Option<i64>,
        content: Value,
    },
    DeletePost {
        post_id: i64,
    },
    Reply {
        review_id: i64,
        text: String,
        overwrite: bool,
    },
    DeleteReply {
        review_id: i64,
    },
    AddMedia {
        file: Value,
    },
    DeleteMedia {
        media_id: i64,
    },
    EditListing(ListingEdit),
}

#[derive(Deserialize)]
pub struct Step {
    pub location_id: i64,
    pub action: Action,
}

pub struct Effect {
    pub key: String,
    /// A digest of all that a preview shows of it, and of what the person read to decide.
    pub state: String,
    pub changes: Vec<FieldChange>,
}

impl Effect {
    fn on(kind: &str, id: i64, changes: Vec<FieldChange>) -> Self {
        Self { key: format!("{kind}:{id}"), state: digest(&json!(changes).to_string()), changes }
    }
}

/// A photo as a preview shows it. `json_patch` drops the members that are null.
const MEDIA_SHOWN: &str = r#"
    SELECT json_patch('{}', json_object('url', url, 'category', category, 'media_format', media_format,
                                        'description', description)) AS "shown:json"
    FROM media"#;
/// A location has one cover and one profile photo of its own.
const REPLACED_MEDIA: &str =
    "location_id = :location AND source = 'owner' AND category = :category AND category IN ('COVER', 'PROFILE')";

impl Step {
    pub fn effect(&self, db: Db) -> Answer<Effect> {
        let location = self.location_id;
        let found =
            |sql: &str, params: Value| Ok(db.column::<Value>(sql, &params)?.pop().unwrap_or_default()) as Answer;
        Ok(match &self.action {
            Action::CreatePost { content, .. } => {
                Effect::on("location", location, vec![("post", Value::Null, content.clone())])
            }
            Action::DeletePost { post_id } => {
                let sql = r#"SELECT content AS "content:json" FROM posts_and_unsent WHERE id = :id"#;
                Effect::on("post", *post_id, vec![("post", found(sql, json!({"id": post_id}))?, Value::Null)])
            }
            Action::Reply { review_id, text, overwrite } => {
                let review = Review::find(db, *review_id)?;
                let before = review.public_reply().map(|old| review.shown_with(old));
                let change =
                    (before.is_none() || *overwrite).then(|| ("reply", before.into(), review.shown_with(text)));
                let effect = Effect::on("review", *review_id, change.into_iter().collect());
                // A reply answers the whole review, of which a preview shows only the start.
                Effect { state: digest(&json!([effect.state, review.comment]).to_string()), ..effect }
            }
            Action::DeleteReply { review_id } => {
                let review = Review::find(db, *review_id)?;
                let before = review.reply.as_ref().map(|old| review.shown_with(old));
                Effect::on("review", *review_id, vec![("reply", before.into(), Value::Null)])
            }
            Action::AddMedia { file } => {
                let sql = format!("{MEDIA_SHOWN} WHERE {REPLACED_MEDIA}");
                let replaced = found(&sql, json!({"location": location, "category": file["category"]}))?;
                Effect::on("location", location, vec![("media", replaced, file.clone())])
            }
            Action::DeleteMedia { media_id } => {
                let before = found(&format!("{MEDIA_SHOWN} WHERE id = :id"), json!({"id": media_id}))?;
                Effect::on("media", *media_id, vec![("media", before, Value::Null)])
            }
            Action::EditListing(edit) => Effect::on("location", location, edit.changes(db, location)?),
        })
    }

    /// Why a queued step can no longer run, as an error code.
    pub fn obstacle(&self, db: Db) -> Answer<Option<ErrorCode>> {
        Ok(match self.action {
            Action::Reply { review_id, overwrite, .. } => match Review::find(db, review_id) {
                Err(Refusal::Coded { code, .. }) => Some(code),
                review => review?.public_reply().filter(|_| !overwrite).map(|_| ErrorCode::ReplyExists),
            },
            Action::DeletePost { post_id } => {
                let post = db.rows("SELECT id FROM posts WHERE id = :id", &json!({"id": post_id}))?;
                post.is_empty().then_some(ErrorCode::NotFound)
            }
            _ => None,
        })
    }

    /// Records in Mappy's tables what Google has accepted. Returns the id of what it created, if anything.
    pub fn apply(&self, db: Db, batch_id: Option<&str>, now: Timestamp) -> Answer<Option<i64>> {
        let mut params = serde_json::to_value(&self.action)?;
        params["location"] = self.location_id.into();
        params["now"] = now.as_second().into();
        match &self.action {
            Action::CreatePost { content, .. } => {
                params["batch_id"] = batch_id.into();
                params["rejected"] = fails_moderation(content["summary"].as_str().unwrap_or_default()).into();
                let sql = "WITH post(scheduled_at) AS (SELECT unixepoch(:content ->> 'scheduled_time'))
                           INSERT INTO posts (id, location_id, content, state, batch_id, scheduled_at, created_at)
                           SELECT :post_id, :location, :content,
                             CASE WHEN :rejected THEN 'REJECTED' WHEN scheduled_at > :now THEN 'SCHEDULED' ELSE 'LIVE' END,
                             :batch_id, scheduled_at, :now
                           FROM post RETURNING id";
                return db.value(sql, &params);
            }
            Action::AddMedia { file } => {
                params["category"] = file["category"].clone();
                db.run(&format!("DELETE FROM media WHERE {REPLACED_MEDIA}"), &params)?;
                let sql =
                    "INSERT INTO media (location_id, media_format, category, url, description, source, created_at)
                           VALUES (:location, :file ->> 'media_format', :category, :file ->> 'source_url',
                                   :file ->> 'description', 'owner', :now)
                           RETURNING id";
                return db.value(sql, &params);
            }
            Action::Reply { text, .. } => {
                params["state"] = if fails_moderation(text) { "REJECTED" } else { "APPROVED" }.into();
                let sql = "UPDATE reviews SET reply = :text, replied_at = :now, reply_state = :state, updated_at = :now
                           WHERE id = :review_id";
                db.run(sql, &params)?;
            }
            Action::DeleteReply { .. } => {
                let sql = "UPDATE reviews SET reply = NULL, replied_at = NULL, reply_state = NULL, updated_at = :now
                           WHERE id = :review_id";
                db.run(sql, &params)?;
            }
            Action::DeletePost { .. } => drop(db.run("DELETE FROM posts WHERE id = :post_id", &params)?),
            Action::DeleteMedia { .. } => drop(db.run("DELETE FROM media WHERE id = :media_id", &params)?),
            Action::EditListing(edit) => edit.apply(db, self.location_id)?,
        }
        Ok(None)
    }
}

/// Google accepts a post or a reply with a phone number in it, and then rejects it in moderation.
fn fails_moderation(text: &str) -> bool {
    text.split(|char: char| !char.is_ascii_digit() && char != '-')
        .any(|run| run.starts_with('0') && matches!(run.bytes().filter(u8::is_ascii_digit).count(), 10 | 11))
}
