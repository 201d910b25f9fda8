//! An item's turn, in which the worker takes it through Google.

use anyhow::Context;
use jiff::Timestamp;
use serde_json::json;

use super::change::FieldChange;
use super::effect::{self, Effect};
use super::google;
use super::item::{self, Item, State};
use super::reason::Reason;
use crate::sandbox::db::{Database, Db};
use crate::sandbox::refusal::Answer;
use crate::sandbox::tenancy::Principal;

enum Next {
    Send(Vec<FieldChange>),
    Record(Vec<FieldChange>),
    End(Reason),
}

/// Gives the oldest unfinished item its turn. Returns whether there was one.
///
/// The mark, Google's own record and the result are committed one after another, as they would be across a network.
/// A process that dies between them leaves the mark, and whoever finds it asks Google before sending again.
pub fn advance_one(database: &Database, now: Timestamp) -> Answer<bool> {
    let mut writer = database.writer();
    let oldest = format!("SELECT {} FROM items i WHERE finished_at IS NULL ORDER BY id LIMIT 1", item::COLUMNS);
    let Some(item) = writer.commit(|db| db.first::<Item>(&oldest, &json!({})))? else { return Ok(false) };

    let mut next = writer.commit(|db| prepare(db, &item, now))?;
    loop {
        next = match next {
            Next::Send(changes) if writer.commit(|db| google::send(db, item.id, now))? => Next::Record(changes),
            Next::Send(_) => Next::End(Reason::GbpPermissionDenied),
            Next::Record(changes) => {
                return writer.commit(|db| {
                    effect::record(db, &item.step, &changes, item.batch_id.as_deref(), now)?;
                    item::finish(db, item.id, None, now).map(|()| true)
                });
            }
            Next::End(reason) => {
                return writer.commit(|db| item::finish(db, item.id, Some(reason), now).map(|()| true));
            }
        };
    }
}

/// Decides what becomes of the item, and marks it if it is going to Google.
fn prepare(db: Db, item: &Item, now: Timestamp) -> Answer<Next> {
    // What a dead worker sent is recorded whatever has changed since. A retry is a new write, so it is checked first.
    if item.state == State::Sending
        && let Some(next) = settle_doubt(db, item)?
    {
        return Ok(next);
    }
    if let Some(reason) = loss_of_access(db, item)? {
        return Ok(Next::End(reason));
    }
    let effect = Effect::of(db, &item.step)?;
    // A reason to skip it says more than that it changed.
    if effect.skipped.is_none() && item.approved_state.as_ref().is_some_and(|approved| *approved != effect.state) {
        return Ok(Next::End(Reason::PreviewStale));
    }
    item::set_changes(db, item.id, &effect.changes)?;
    if let Some(reason) = effect.skipped {
        return Ok(Next::End(reason));
    }
    if item.is_in_doubt
        && let Some(next) = settle_doubt(db, item)?
    {
        return Ok(next);
    }
    let sql = "UPDATE items SET state = 'sending', in_doubt = 0, started_at = :now WHERE id = :id";
    db.run(sql, &json!({"id": item.id, "now": now.as_second()}))?;
    Ok(Next::Send(effect.changes))
}

/// None if Google has received nothing, so that it is safe to send. Google answers no question about a location that it
/// refuses.
fn settle_doubt(db: Db, item: &Item) -> Answer<Option<Next>> {
    if google::refuses(db, item.step.target.location_id)? {
        db.run("UPDATE items SET in_doubt = 1 WHERE id = :id", &json!({"id": item.id}))?;
        return Ok(Some(Next::End(Reason::OutcomeUnknown)));
    }
    let Some(changes) = google::look_up(db, item.id)? else { return Ok(None) };
    item::set_changes(db, item.id, &changes)?;
    Ok(Some(Next::Record(changes)))
}

fn loss_of_access(db: Db, item: &Item) -> Answer<Option<Reason>> {
    let author: String =
        db.value("SELECT principal FROM operations WHERE batch_id = :id", &json!({"id": item.batch_id}))?;
    let target = item.step.target;
    if !Principal::parse(&author).context("a stored principal")?.reach(db)?.contains(&target.user_id) {
        return Ok(Some(Reason::ForbiddenUser));
    }
    let sql = "SELECT 1 FROM user_locations WHERE user_id = :user_id AND location_id = :location_id";
    Ok(db.rows(sql, &json!(target))?.is_empty().then_some(Reason::ForbiddenLocation))
}
