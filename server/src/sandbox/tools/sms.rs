//! sms.list.

use super::prelude::*;

pub fn list(call: &Call, input: sms_list::Input) -> Answer<sms_list::Output> {
    let params = params(call, &call.target(input.location_id, input.group_id)?);
    let from = format!(
        "FROM sms s JOIN locations l ON l.id = location_id
         WHERE location_id {IN_LOCATIONS} AND day BETWEEN :since AND :until AND (:status IS NULL OR status = :status)"
    );
    let messages = format!(
        r#"SELECT s.id, location_id, title AS location_title, '***-****-' || substr(phone_number, -4) AS masked_number,
             status, sent_at AS "sent_at:time", sent_at AS _1, s.id AS _2 {from}"#
    );
    let totals = ["sent", "delivered", "failed"]
        .map(|status| format!("count(*) FILTER (WHERE status = '{status}') AS {status}"));
    let totals = call.db.one(&format!("SELECT {} {from}", totals.join(", ")), &params)?;
    Ok(sms_list::Output { messages: call.page(&messages, Descending(2), &params)?, totals })
}
