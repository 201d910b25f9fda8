//! What a write would do.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::action::{Action, Step};
use super::google;
use crate::contract::{Change, ErrorCode, Warning};
use crate::sandbox::call::Call;
use crate::sandbox::digest;
use crate::sandbox::refusal::Answer;

const MAX_SUMMARY_CHARS: usize = 80;

pub struct Plan {
    /// A line for activity.list.
    pub summary: String,
    pub locations: BTreeSet<i64>,
    pub changes: Vec<Change>,
    /// Each with the state in which it found its object.
    pub steps: Vec<(Step, String)>,
    /// The states by object key.
    pub objects: BTreeMap<String, String>,
    /// The keys of the objects that it leaves alone, such as a review that has a reply already.
    pub skipped: BTreeSet<String>,
    /// Whether somebody approved these very states, so that a step must not run on any other.
    pub approved: bool,
    warnings: Vec<Warning>,
}

impl Plan {
    pub fn new(summary: &str) -> Self {
        Self {
            summary: summary.chars().take(MAX_SUMMARY_CHARS).collect(),
            locations: BTreeSet::new(),
            changes: Vec::new(),
            steps: Vec::new(),
            objects: BTreeMap::new(),
            skipped: BTreeSet::new(),
            approved: false,
            warnings: Vec::new(),
        }
    }

    /// One location out of reach refuses the whole write.
    pub fn add(&mut self, call: &Call, location_id: i64, action: Action) -> Answer<()> {
        call.locations.require(call.db, location_id)?;
        if self.locations.insert(location_id) && google::refuses(call.db, location_id)? {
            self.warn(Some(location_id), call.request.language.say(google::HAS_BEEN_REFUSING));
        }
        let step = Step { location_id, action };
        let effect = step.effect(call.db)?;
        if step.obstacle(call.db)? == Some(ErrorCode::ReplyExists) {
            self.skipped.insert(effect.key.clone());
        }
        for (field, before, after) in effect.changes {
            self.change(&[location_id], field, before, after);
        }
        // Several files for one location are steps on the same object.
        let object = self.objects.entry(effect.key).or_default();
        *object = digest(&format!("{object}{}", effect.state));
        self.steps.push((step, effect.state));
        Ok(())
    }

    pub fn change(&mut self, locations: &[i64], field: &str, before: Value, after: Value) {
        self.locations.extend(locations);
        // A repeat within one location stays a change of its own, so that it shows.
        let joins = |change: &&mut Change| {
            let equal = change.field == field && change.after == after && change.before == before;
            equal && locations.iter().all(|location| !change.location_ids.contains(location))
        };
        match self.changes.iter_mut().find(joins) {
            Some(change) => change.location_ids.extend(locations),
            None => self.changes.push(Change { location_ids: locations.into(), field: field.into(), before, after }),
        }
    }

    pub fn warn(&mut self, location_id: Option<i64>, warning: String) {
        self.warnings.push(Warning { location_id, warning, ..Warning::default() });
    }

    pub fn preview(&self, call: &Call) -> Answer {
        let account = call.account()?;
        let sql = "SELECT id, title FROM locations WHERE id IN (SELECT value FROM json_each(:locations)) ORDER BY id";
        let objects: Value = self.objects.iter().map(|(key, state)| json!({"key": key, "state": state})).collect();
        Ok(json!({
            "would_execute": !self.changes.is_empty(),
            "account": {"id": account.id, "name": account.name},
            "target_locations": call.db.rows(sql, &json!({"locations": self.locations}))?,
            "validation_warnings": self.warnings,
            "changes": self.changes,
            "objects": objects,
        }))
    }

    /// Carries the steps out within the request's own transaction.
    pub fn run(&self, call: &Call) -> Answer<()> {
        for (step, _) in &self.steps {
            if !google::send(call.db, step, None, call.now())? {
                return Err(google::refusal(call, step.location_id));
            }
            step.apply(call.db, None, call.now())?;
        }
        Ok(())
    }
}
