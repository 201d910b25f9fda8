//! Reports. The worker works out a report's figures once, and its file is drawn from them when the link is opened.

mod figures;
mod link;
mod pdf;

use askama::Template;
use axum::Router;
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use jiff::Timestamp;
use serde_json::json;

pub use self::figures::Figures;
use self::figures::{PendingReport, Words, grouped, grouped_or_dash, or_dash};
pub use self::link::Links;
use super::Sandbox;
use super::db::Db;
use super::refusal::Answer;

const LINK_EXPIRED: &str = "このリンクは無効か、期限が切れています。report_get で新しいリンクを取得してください。\n\
                            This link is wrong or has expired. Call report_get for a new one.\n";

pub fn routes() -> Router<Sandbox> {
    Router::new().route("/reports/{id}", get(download))
}

/// Moves the oldest unfinished report on by one state. Returns whether there was one.
pub fn advance_one(db: Db, now: Timestamp) -> Answer<bool> {
    let sql = r#"SELECT id, status = 'queued' AS "queued:bool", user_id, subject,
                   stores AS "locations:json", template = 'yearly' AS "yearly:bool", format = 'pdf' AS "pdf:bool",
                   json_object('since', since, 'until', until) AS "period:json", with_advice AS "with_advice:bool"
                 FROM reports WHERE status IN ('queued', 'processing') ORDER BY id LIMIT 1"#;
    let Some(pending) = db.first::<PendingReport>(sql, &json!({}))? else { return Ok(false) };
    if pending.queued {
        db.run("UPDATE reports SET status = 'processing' WHERE id = :id", &json!({"id": pending.id}))?;
    } else {
        // A period without a single day of data has no report.
        let sql = "UPDATE reports SET status = iif(:figures IS NULL, 'failed', 'done'), figures = :figures,
                     generated_at = iif(:figures IS NULL, NULL, :now)
                   WHERE id = :id";
        db.run(
            sql,
            &json!({"id": pending.id, "figures": Figures::compute(db, &pending, db.day_of(now))?, "now": now.as_second()}),
        )?;
    }
    Ok(true)
}

#[derive(Template)]
#[template(path = "report.html", config = "server/src/sandbox/templates/askama.toml")]
struct Page<'a> {
    figures: &'a Figures,
    advice: Option<Words>,
    /// What the longest bar stands for.
    max_views: i64,
}

async fn download(
    State(sandbox): State<Sandbox>,
    Path(id): Path<i64>,
    Query(proof): Query<link::Proof>,
) -> Answer<Response> {
    let figures = sandbox.blocking(move |shared| {
        let allowed = shared.links.allows(id, &proof, shared.config.clock.now());
        if allowed { shared.database.read(|db| Figures::of_report(db, id)) } else { Ok(None) }
    });
    let Some(figures) = figures.await? else { return Ok((StatusCode::FORBIDDEN, LINK_EXPIRED).into_response()) };
    let private = [(header::CACHE_CONTROL, "no-store"), (header::REFERRER_POLICY, "no-referrer")];
    if figures.pdf {
        return Ok((private, [(header::CONTENT_TYPE, "application/pdf")], pdf::draw(&figures)).into_response());
    }
    let max_views = figures.series.iter().filter_map(|row| row.totals.views).fold(1, i64::max);
    let page = Page { figures: &figures, advice: figures.advice(), max_views }.render()?;
    let policy = [(header::CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'")];
    Ok((private, policy, Html(page)).into_response())
}
