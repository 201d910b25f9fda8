//! report.list, report.get and report.create.

use super::prelude::*;
use crate::sandbox::report::Figures;

const REPORT: &str = r#"id AS report_id, status, progress, format, generated_at AS "generated_at:time""#;

pub fn list(call: &Call, input: report_list::Input) -> Answer<report_list::Output> {
    let mut params = params(call, &call.target(input.location_id, input.group_id)?);
    params["user_id"] = call.account()?.id.into();
    let sql = format!(
        r#"SELECT {REPORT}, subject, template, json_object('since', since, 'until', until) AS "period:json", id AS _1
           FROM reports
           WHERE user_id = :user_id
             AND (:location_id IS NULL OR location_id = :location_id) AND (:group_id IS NULL OR group_id = :group_id)
             AND (:template IS NULL OR template = :template) AND (:status IS NULL OR status = :status)
             AND (:since IS NULL OR until >= :since) AND (:until IS NULL OR since <= :until)"#
    );
    Ok(report_list::Output { reports: call.page(&sql, Descending(1), &params)? })
}

pub fn get(call: &Call, input: report_get::Input) -> Answer<report_get::Output> {
    let id = input.report_id;
    let sql =
        format!("SELECT {REPORT}, NULL AS file_url, NULL AS ai_advice FROM reports WHERE id = :id AND user_id = :user");
    let report = call.db.first(&sql, &json!({"id": id, "user": call.account()?.id}))?;
    let report = report.ok_or_else(|| Refusal::not_found("report_id", id))?;
    let figures = Figures::of_report(call.db, id)?;
    let file_url = figures.as_ref().map(|_| call.links.url(&call.request.host, id, call.now()));
    let ai_advice = figures.and_then(|figures| figures.advice()).map(|advice| call.say(&advice.ja, &advice.en));
    Ok(report_get::Output { file_url, ai_advice, ..report })
}

pub fn plan_create(call: &Call, input: report_create::Input) -> Answer<Plan> {
    let locations = call.target(input.location_id, input.group_id)?;
    let summary = format!("{} - {}", input.period.since, input.period.until);
    let report = report_create::Input { user_id: None, location_id: None, group_id: None, ..input };
    Ok(Plan::of_own_change(&summary, &locations, "report", json!(report)))
}

pub fn create(call: &Call, plan: &Plan) -> Answer<report_create::Output> {
    let mut params = params(call, plan.own_change.as_ref().map_or(&[], |change| &change.location_ids));
    params["user_id"] = call.account()?.id.into();
    let sql = "INSERT INTO reports
                 (user_id, location_id, group_id, subject, stores, template, since, until, format, with_advice, status)
               VALUES (:user_id, :location_id, :group_id,
                 coalesce((SELECT title FROM locations WHERE id = :location_id), (SELECT name FROM groups WHERE id = :group_id),
                          (SELECT name FROM users WHERE id = :user_id)),
                 :locations, :template, :period ->> 'since', :period ->> 'until', :output_format, :include_ai_advice, 'queued')
               RETURNING id AS report_id, status, 1 AS estimated_completion_seconds";
    call.db.one(sql, &params)
}
