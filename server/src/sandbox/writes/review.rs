//! A review, as far as a reply to it is concerned.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::sandbox::db::Db;
use crate::sandbox::refusal::{Answer, Refusal};

const MAX_EXCERPT_CHARS: usize = 40;

#[derive(Deserialize)]
pub struct Review {
    id: i64,
    pub location_id: i64,
    rating: i64,
    pub comment: Option<String>,
    pub reply: Option<String>,
    reply_state: Option<String>,
}

impl Review {
    pub fn find(db: Db, id: i64) -> Answer<Self> {
        let sql = "SELECT id, location_id, rating, comment, reply, reply_state FROM reviews WHERE id = :id";
        db.first(sql, &json!({"id": id}))?.ok_or_else(|| Refusal::not_found("review_id", id))
    }

    /// Nobody sees a reply that Google has rejected, so the review is still unanswered.
    pub fn public_reply(&self) -> Option<&str> {
        self.reply.as_deref().filter(|_| self.reply_state.as_deref() != Some("REJECTED"))
    }

    /// How a preview shows a reply to it.
    pub fn shown_with(&self, reply: &str) -> Value {
        let mut shown = json!({"review_id": self.id, "rating": self.rating});
        if let Some(comment) = &self.comment {
            shown["review_excerpt"] = comment.chars().take(MAX_EXCERPT_CHARS).collect::<String>().into();
        }
        shown["reply"] = reply.into();
        shown
    }
}
