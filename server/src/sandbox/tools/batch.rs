//! batch.status.

use super::prelude::*;
use crate::sandbox::writes::batch::{CANCELLED, STATUS};
use crate::sandbox::writes::google;

pub fn status(call: &Call, input: batch_status::Input) -> Answer<batch_status::Output> {
    let params = json!({"id": input.batch_id, "principal": call.request.caller.principal.to_string()});
    let sql = format!(
        r#"SELECT batch_id, tool, {STATUS} AS status, at AS "queued_at:time", min(started_at) AS "started_at:time",
             iif(count(finished_at) = count(*), max(finished_at), NULL) AS "completed_at:time", count(*) AS target_count,
             sum(state = 'done') AS success_count, sum(state = 'failed') AS failure_count,
             '[]' AS "failures:json", '[]' AS "created:json"
           FROM operations JOIN batch_items USING (batch_id)
           WHERE batch_id = :id AND principal = :principal GROUP BY batch_id"#
    );
    let batch = call.db.first::<batch_status::Output>(&sql, &params)?;
    let mut batch = batch.ok_or_else(|| Refusal::not_found("batch_id", input.batch_id))?;

    let sql = "SELECT location_id, title AS location_title, action ->> 'review_id' AS review_id,
                   iif(kind = 'delete_post', post_id, NULL) AS post_id, error_code, '' AS message
                 FROM batch_items i JOIN locations l ON l.id = location_id
                 WHERE batch_id = :id AND state = 'failed' ORDER BY i.id";
    batch.failures = call.db.all(sql, &params)?;
    for failure in &mut batch.failures {
        failure.message = call.request.language.say(reason(&failure.error_code));
    }

    let sql = r#"SELECT location_id, title AS location_title, json_group_array(created_id ORDER BY created_id) AS "ids:json"
                 FROM batch_items JOIN locations l ON l.id = location_id
                 WHERE batch_id = :id AND created_id IS NOT NULL GROUP BY location_id ORDER BY location_id"#;
    Ok(batch_status::Output { created: call.db.all(sql, &params)?, ..batch })
}

/// Short, since a batch may repeat one a thousand times.
fn reason(code: &str) -> Text {
    match (code, ErrorCode::from_name(code)) {
        (CANCELLED, _) => {
            Text { ja: "送信前に取り消されました。", en: "It was taken down before it was sent." }
        }
        (_, Some(ErrorCode::ReplyExists)) => Text {
            ja: "すでに返信があるため、そのままにしました。",
            en: "It has a reply already, which was kept.",
        },
        (_, Some(ErrorCode::PreviewStale)) => {
            Text { ja: "承認後に内容が変わりました。", en: "It changed after it was approved." }
        }
        (_, Some(ErrorCode::NotFound)) => {
            Text { ja: "すでに削除されています。", en: "It is gone already." }
        }
        (_, Some(ErrorCode::ForbiddenUser | ErrorCode::ForbiddenLocation)) => Text {
            ja: "送信前に、この店舗を操作する権限がなくなりました。",
            en: "Access to the store ended before it was sent.",
        },
        _ => google::DENIAL,
    }
}
