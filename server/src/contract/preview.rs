//! What a write would do. Every write's preview has this one shape, so that one page can show them all.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Preview {
    pub would_execute: bool,
    pub account: Named,
    pub target_locations: Vec<TargetLocation>,
    pub validation_warnings: Vec<Warning>,
    pub changes: Vec<Change>,
    /// Only for the backend, which gets them back with the write.
    #[serde(default, skip_serializing)]
    pub objects: Vec<ObjectState>,
}

impl Preview {
    /// Every location that it names, as a target or in a change.
    pub fn location_ids(&self) -> BTreeSet<i64> {
        let changed = self.changes.iter().flat_map(|change| &change.location_ids).copied();
        self.target_locations.iter().map(|location| location.id).chain(changed).collect()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Named {
    pub id: i64,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TargetLocation {
    pub id: i64,
    pub title: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Warning {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location_id: Option<i64>,
    pub warning: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub location_ids: Vec<i64>,
    pub field: String,
    pub before: Value,
    pub after: Value,
}

/// An object that the write would touch, such as `post:12`, and a digest of how it stands now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ObjectState {
    pub key: String,
    pub state: String,
}
