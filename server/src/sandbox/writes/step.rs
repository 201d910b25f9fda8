//! One action on one object of one location, and what is wanted of it.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::change::FieldChange;
use super::objects::{ListingEdit, PostEdit};
use crate::contract::{self, ScopeSet};
use crate::sandbox::tenancy::Target;

/// The catalog's actions.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Action {
    #[serde(rename = "reply.put")]
    PutReply,
    #[serde(rename = "reply.delete")]
    DeleteReply,
    #[serde(rename = "post.create")]
    CreatePost,
    #[serde(rename = "post.update")]
    UpdatePost,
    #[serde(rename = "post.delete")]
    DeletePost,
    #[serde(rename = "media.add")]
    AddMedia,
    #[serde(rename = "media.delete")]
    DeleteMedia,
    #[serde(rename = "listing.update")]
    UpdateListing,
}

impl Action {
    pub fn needs(self) -> ScopeSet {
        json!(self).as_str().and_then(contract::Action::from_name).expect("an action of the catalog").needs()
    }

    /// The action that takes back what this one did.
    pub fn reverse(self, changes: &[FieldChange]) -> Self {
        let has_replaced = changes.iter().any(|change| !change.before.is_null());
        match self {
            Self::PutReply if !has_replaced => Self::DeleteReply,
            Self::PutReply | Self::DeleteReply => Self::PutReply,
            Self::CreatePost => Self::DeletePost,
            Self::DeletePost => Self::CreatePost,
            Self::AddMedia if !has_replaced => Self::DeleteMedia,
            Self::AddMedia | Self::DeleteMedia => Self::AddMedia,
            Self::UpdatePost | Self::UpdateListing => self,
        }
    }
}

/// What was asked for, with its placeholders unfilled, so that a retry can work from the data of its own day.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Reply {
        text: String,
        overwrite: bool,
    },
    Post {
        content: Value,
        /// Made before the post was sent, by the id of the batch that made each. Such ids sort by time.
        edits: BTreeMap<String, PostEdit>,
    },
    PostEdit(PostEdit),
    Media(Value),
    Listing(ListingEdit),
    Remove,
    /// Takes back the changes of an earlier item.
    Undo {
        item: i64,
        changes: Vec<FieldChange>,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    #[serde(flatten)]
    pub target: Target,
    pub action: Action,
    /// A review, post or photo. A new one gets its id when it is queued, so that it can be edited or taken down before
    /// it is sent.
    pub object_id: Option<i64>,
    pub intent: Intent,
}

impl Step {
    pub fn new(target: Target, action: Action, object_id: Option<i64>, intent: Intent) -> Self {
        Self { target, action, object_id, intent }
    }

    /// A post that is sent again after its scheduled time goes out at once, and its preview must say so.
    pub fn drop_past_schedule(&mut self, now: Timestamp) {
        let post = match (self.action, &mut self.intent) {
            (Action::CreatePost, Intent::Post { content, .. }) => Some(content),
            (Action::CreatePost, Intent::Undo { changes, .. }) => changes.first_mut().map(|change| &mut change.before),
            _ => None,
        };
        let Some(Value::Object(post)) = post else { return };
        let scheduled = post.get("scheduled_time").and_then(|time| time.as_str()?.parse::<Timestamp>().ok());
        if scheduled.is_some_and(|time| time <= now) {
            post.shift_remove("scheduled_time");
        }
    }
}
