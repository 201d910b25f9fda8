//! A post, and the edits that can be made to one.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::present::Present;
use crate::contract::ToolId;
use crate::sandbox::db::Db;
use crate::sandbox::refusal::Answer;
use crate::sandbox::writes::change::FieldChange;
use crate::sandbox::writes::reason::Reason;
use crate::sandbox::writes::{google, placeholders};

pub const SENT: &str = "posts";
pub const SENT_OR_QUEUED: &str = "posts_and_unsent";
const FIELD: &str = "post";
/// The texts in which `Replace` looks.
const TEXTS: [&[&str]; 3] = [&["summary"], &["event", "title"], &["offer", "terms_conditions"]];

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PostEdit {
    /// post.update's `changes`. Each field that it has replaces the post's.
    Changes(Value),
    Replace {
        find: String,
        with: String,
    },
    /// The whole post, filled already.
    Exactly(Value),
}

impl PostEdit {
    fn applied_to(&self, post: &Value, values: &Value) -> Result<Value, Reason> {
        match self {
            Self::Changes(changes) => {
                let changes = placeholders::fill(changes, placeholders::schema(ToolId::PostUpdate, "changes"), values)?;
                with_changes(post.clone(), changes)
            }
            Self::Replace { find, with } => {
                let schema = placeholders::schema(ToolId::PostUpdate, "replace");
                let filled = placeholders::fill(&json!({"find": find, "with": with}), schema, values)?;
                let [find, with] = ["find", "with"].map(|name| filled[name].as_str().unwrap_or_default());
                with_replaced(post.clone(), find, with)
            }
            Self::Exactly(post) => Ok(post.clone()),
        }
    }
}

fn with_changes(mut post: Value, changes: Value) -> Result<Value, Reason> {
    let Value::Object(changes) = changes else { return Ok(post) };
    for (name, value) in changes {
        let fits = match (&*name, post["topic_type"].as_str()) {
            ("event", topic) => matches!(topic, Some("EVENT" | "OFFER")),
            ("offer", topic) => topic == Some("OFFER"),
            ("call_to_action", topic) => topic != Some("OFFER"),
            _ => true,
        };
        if !fits {
            return Err(Reason::NotApplicable);
        }
        post[name] = value;
    }
    Ok(post)
}

fn with_replaced(mut post: Value, find: &str, with: &str) -> Result<Value, Reason> {
    let mut outcome = Err(Reason::NoMatch);
    for path in TEXTS {
        let found = post.pointer_mut(&format!("/{}", path.join("/")));
        let Some(Value::String(text)) = found.filter(|text| text.as_str().is_some_and(|text| text.contains(find)))
        else {
            continue;
        };
        *text = text.replace(find, with);
        let schema = placeholders::schema(ToolId::PostCreate, FIELD);
        let schema = path.iter().fold(schema, |schema, name| &schema["properties"][name]);
        placeholders::check(text, schema)?;
        if text.trim().is_empty() && schema["minLength"].is_number()
            || schema["single_line"] == true && text.contains('\n')
        {
            return Err(Reason::NotApplicable);
        }
        outcome = Ok(());
    }
    outcome.map(|()| post)
}

pub fn read(db: Db, table: &str, location: i64, id: Option<i64>) -> Answer<Present> {
    let sql = format!(
        r#"SELECT content AS "value:json", state, created_at AS "create_time:time" FROM {table} WHERE id = :id"#
    );
    let row = db.first::<Value>(&sql, &json!({"id": id}))?.map(|mut row| {
        let known = ["state", "create_time"]
            .map(|name| (name, row[name].take()))
            .into_iter()
            .filter(|(_, value)| !value.is_null());
        row["subject"] = [("post_id", id.into())].into_iter().chain(known).collect();
        row
    });
    Present::of(db, location, FIELD, row)
}

/// An edit that does not fit this post is left out, as it would have been skipped had the post been sent.
pub fn create<'a>(
    present: &Present,
    content: &Value,
    edits: impl Iterator<Item = &'a PostEdit>,
) -> Result<FieldChange, Reason> {
    let filled = placeholders::fill(content, placeholders::schema(ToolId::PostCreate, FIELD), &present.placeholders)?;
    let post = edits.fold(filled, |post, edit| edit.applied_to(&post, &present.placeholders).unwrap_or(post));
    Ok(FieldChange::new(FIELD, Value::Null, post))
}

pub fn update(present: &Present, edit: &PostEdit) -> Result<FieldChange, Reason> {
    let before = present.removal()?.before;
    let after = edit.applied_to(&before, &present.placeholders)?;
    Ok(FieldChange::new(FIELD, before, after))
}

/// Google judges a post again when it is edited.
pub fn record(db: Db, mut params: Value) -> Answer<()> {
    if params["after"].is_null() {
        return db.run("DELETE FROM posts WHERE id = :id", &params).map(drop);
    }
    params["rejected"] = google::rejects(params["after"]["summary"].as_str().unwrap_or_default()).into();
    let sql = "WITH post(scheduled_at) AS (SELECT unixepoch(:after ->> 'scheduled_time'))
               INSERT INTO posts (id, location_id, content, state, batch_id, scheduled_at, created_at)
               SELECT :id, :location, :after,
                 CASE WHEN :rejected THEN 'REJECTED' WHEN scheduled_at > :now THEN 'SCHEDULED' ELSE 'LIVE' END,
                 :batch_id, scheduled_at, :now
               FROM post WHERE true
               ON CONFLICT DO UPDATE SET content = excluded.content, state = excluded.state, scheduled_at = excluded.scheduled_at";
    db.run(sql, &params).map(drop)
}
