//! batch.status and batch.retry.

use super::prelude::*;
use crate::sandbox::tenancy::Locations;
use crate::sandbox::writes::batch::STATUS;
use crate::sandbox::writes::history;

/// A location that is out of reach now is not named.
const TITLE: &str = "coalesce((SELECT title FROM locations WHERE id = location_id
                               AND +id IN (SELECT value FROM json_each(:locations))), '') AS location_title";

pub fn status(call: &Call, input: batch_status::Input) -> Answer<batch_status::Output> {
    let (principal, reach) = (call.request.caller.principal, Locations::of(call.db, &call.reach()?)?);
    let params = json!({"id": input.batch_id, "principal": principal.to_string(), "locations": reach.ids});
    let sql = format!(
        r#"SELECT batch_id, tool, {STATUS} AS status, at AS "queued_at:time", min(started_at) AS "started_at:time",
             iif(count(finished_at) = count(*), max(finished_at), NULL) AS "completed_at:time", count(*) AS target_count,
             sum(state = 'done') AS success_count, sum(state = 'failed') AS failure_count,
             '[]' AS "failures:json", '[]' AS "created:json"
           FROM operations JOIN items USING (batch_id)
           WHERE batch_id = :id AND principal = :principal GROUP BY batch_id"#
    );
    let batch = call.db.first::<batch_status::Output>(&sql, &params)?;
    let mut batch = batch.ok_or_else(|| Refusal::not_found("batch_id", input.batch_id))?;

    // An item that could not be planned again has only its key to say what it was about.
    let sql = format!(
        "SELECT location_id, {TITLE}, error_code, '' AS message,
           CASE WHEN action GLOB 'reply.*' THEN object_id WHEN key GLOB 'review:*' THEN substr(key, 8) + 0 END AS review_id,
           CASE WHEN action IN ('post.update', 'post.delete') THEN object_id WHEN key GLOB 'post:*' THEN substr(key, 6) + 0 END
             AS post_id,
           iif(action = 'media.delete', object_id, NULL) AS media_id
         FROM items WHERE batch_id = :id AND state = 'failed' ORDER BY id"
    );
    batch.failures = call.db.all(&sql, &params)?;
    for failure in &mut batch.failures {
        failure.message =
            serde_json::from_value::<Reason>(failure.error_code.as_str().into())?.message(call.request.language);
    }

    let sql = format!(
        r#"SELECT location_id, {TITLE}, json_group_array(object_id ORDER BY object_id) AS "ids:json"
           FROM items WHERE batch_id = :id AND state = 'done' AND action IN ('post.create', 'media.add')
           GROUP BY location_id ORDER BY location_id"#
    );
    Ok(batch_status::Output { created: call.db.all(&sql, &params)?, ..batch })
}

pub fn plan_retry(call: &Call, input: batch_retry::Input) -> Answer<Plan> {
    history::plan_retry(call, &input.batch_id)
}
