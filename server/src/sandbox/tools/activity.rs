//! activity.list, from the table of operations.

use super::prelude::*;
use crate::sandbox::writes::batch::STATUS as BATCH_STATUS;

pub fn list(call: &Call, input: activity_list::Input) -> Answer<activity_list::Output> {
    let tool = input.tool.map(|name| {
        let unknown = || Refusal::invalid("tool", call.say("その名前のツールはありません。", "No tool has that name."));
        ToolId::from_name(&name).map(|id| id.tool().name).ok_or_else(unknown)
    });
    call.target(input.location_id, None)?;
    let accounts = match &call.account {
        Some(account) => vec![account.id],
        None => call.reach()?,
    };
    let (since, until) = call.db.seconds_of(Some(input.since), Some(input.until));
    let sql = format!(
        r#"SELECT id AS operation_id, at AS "at:time", actor, client_id, user_id, tool, summary,
             (SELECT json_group_array(value) FROM json_each(location_ids) WHERE value {IN_LOCATIONS}) AS "location_ids:json",
             iif(batch_id IS NULL, 'done', (SELECT {BATCH_STATUS} FROM batch_items WHERE batch_id = o.batch_id)) AS outcome,
             batch_id, at AS _1, id AS _2
           FROM operations o
           WHERE at BETWEEN :since AND :until AND (:tool IS NULL OR tool = :tool)
             -- A location's next tenant sees nothing of the former one.
             AND (SELECT coalesce(parent_user_id, id) FROM users WHERE id = o.user_id)
               IN (SELECT coalesce(parent_user_id, id) FROM users WHERE id IN (SELECT value FROM json_each(:accounts)))
             AND (EXISTS (SELECT 1 FROM json_each(location_ids) WHERE value {IN_LOCATIONS} AND (:location IS NULL OR value = :location))
                  OR location_ids = '[]' AND :location IS NULL AND user_id IN (SELECT value FROM json_each(:accounts)))"#
    );
    let params = json!({
        "locations": call.locations.ids, "accounts": accounts, "location": input.location_id, "tool": tool.transpose()?,
        "since": since, "until": until,
    });
    Ok(activity_list::Output { activities: call.page(&sql, Descending(2), &params)? })
}
