//! What a report says, whatever its format.

use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::sandbox::coverage::{Coverage, Source};
use crate::sandbox::db::Db;
use crate::sandbox::figures::{self, Period, Totals, UNANSWERED, one_decimal};
use crate::sandbox::refusal::Answer;
use crate::sandbox::tenancy::Account;

/// A row of `reports` that is still to be worked out.
#[derive(Deserialize)]
pub struct PendingReport {
    pub id: i64,
    pub queued: bool,
    user_id: i64,
    subject: String,
    locations: Vec<i64>,
    period: Period,
    yearly: bool,
    pdf: bool,
    with_advice: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Figures {
    pub subject: String,
    pub yearly: bool,
    pub pdf: bool,
    with_advice: bool,
    /// The requested period, without future days.
    pub period: Period,
    /// Where the figures lack data that is late. Reports that an earlier version stored have none.
    #[serde(default)]
    pub notes: Vec<Words>,
    pub totals: Totals,
    pub reviews: Reviews,
    /// By month in a yearly report, and by seven days in a monthly one.
    pub series: Vec<Line>,
    /// Most viewed first.
    #[serde(rename = "stores")]
    pub locations: Vec<Line>,
}

#[derive(Serialize, Deserialize)]
pub struct Reviews {
    pub count: i64,
    pub average: Option<f64>,
    pub unanswered: i64,
}

#[derive(Serialize, Deserialize)]
pub struct Line {
    pub label: String,
    pub totals: Totals,
}

#[derive(Serialize, Deserialize)]
pub struct Words {
    pub ja: String,
    pub en: String,
}

impl Figures {
    /// The figures of a finished report.
    pub fn of_report(db: Db, id: i64) -> Answer<Option<Self>> {
        let sql = r#"SELECT figures AS "figures:json" FROM reports WHERE id = :id AND status = 'done'"#;
        Ok(db.column(sql, &json!({"id": id}))?.pop())
    }

    pub(super) fn compute(db: Db, pending: &PendingReport, today: Date) -> Answer<Option<Self>> {
        let Some(period) = pending.period.covered(Some(today)) else { return Ok(None) };
        let ranked = Account::find(db, pending.user_id)?.ranking_enabled;
        let totals = |locations: &[i64], period| {
            figures::totals(db, locations, period)
                .map(|totals| Totals { avg_rank: totals.avg_rank.filter(|_| ranked), ..totals })
        };

        let overall = totals(&pending.locations, period)?;
        let sql = format!(
            "SELECT count(*) AS count, round(avg(rating), 2) AS average, count(*) FILTER (WHERE {UNANSWERED}) AS unanswered
             FROM reviews WHERE location_id IN (SELECT value FROM json_each(:locations)) AND day BETWEEN :since AND :until"
        );
        let reviews: Reviews =
            db.one(&sql, &json!({"locations": pending.locations, "since": period.since, "until": period.until}))?;
        if overall.views.is_none() && overall.avg_rank.is_none() && reviews.count == 0 {
            return Ok(None);
        }
        let mut notes = late_data(db, Source::Insights, &pending.locations, period)?;
        if ranked {
            notes.extend(late_data(db, Source::Ranks, &pending.locations, period)?);
        }

        let mut series = Vec::new();
        let mut since = period.since;
        while since <= period.until {
            let until =
                if pending.yearly { since.last_of_month() } else { since.checked_add(6.days())? }.min(period.until);
            let label = format!("{since} - {}", until.strftime("%m-%d"));
            series.push(Line { label, totals: totals(&pending.locations, Period { since, until })? });
            since = until.tomorrow()?;
        }

        let mut locations = Vec::new();
        for id in &pending.locations {
            locations.push(Line { label: title(db, *id)?, totals: totals(&[*id], period)? });
        }
        locations.sort_by_key(|location| std::cmp::Reverse(location.totals.views));

        let PendingReport { yearly, pdf, with_advice, .. } = *pending;
        let (subject, totals) = (pending.subject.clone(), overall);
        Ok(Some(Self { subject, yearly, pdf, with_advice, period, notes, totals, reviews, series, locations }))
    }

    /// Mappy asks a model for this. The sandbox only puts the figures into words.
    pub fn advice(&self) -> Option<Words> {
        let (mut ja, mut en): (String, String) = match self.reviews.unanswered {
            0 => ("未返信の口コミはありません。".into(), "No review is waiting for a reply.".into()),
            count => (
                format!("未返信の口コミが{count}件あります。低評価のものから返信しましょう。"),
                format!("Unanswered reviews: {count}. Reply to the low ones first."),
            ),
        };
        if let Totals { views: Some(views @ 1..), actions: Some(actions), .. } = self.totals {
            let rate = one_decimal(actions as f64 * 100.0 / views as f64);
            ja = format!("表示の{rate}%がアクションにつながりました。{ja}");
            en = format!("{rate}% of views led to an action. {en}");
        }
        self.with_advice.then_some(Words { ja, en })
    }
}

fn title(db: Db, id: i64) -> Answer<String> {
    db.value("SELECT title FROM locations WHERE id = :id", &json!({"id": id}))
}

/// A note if the data ends before the period does, and one for each location that lags further.
fn late_data(db: Db, source: Source, locations: &[i64], period: Period) -> Answer<Vec<Words>> {
    let (ja, en) = match source {
        Source::Insights => ("表示とアクション", "views and actions"),
        Source::Ranks => ("順位", "ranks"),
    };
    let note = |title: &str, name: &str, data_through: Option<Date>| match data_through {
        Some(day) => Words { ja: format!("{title}: {ja}は {day} まで"), en: format!("{name}: {en} up to {day}") },
        None => Words { ja: format!("{title}: {ja}のデータなし"), en: format!("{name}: no data on {en}") },
    };
    let Coverage { data_through, lagging } = Coverage::of(db, source, locations, period.until)?;
    let mut notes = Vec::new();
    if data_through.is_some_and(|day| day < period.until) {
        notes.push(note("全体", "Overall", data_through));
    }
    for location in lagging {
        let title = title(db, location.location_id)?;
        notes.push(note(&title, &title, location.data_through));
    }
    Ok(notes)
}

/// 1234567 as `1,234,567`.
pub fn grouped(count: &i64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(&thousands), count % 1000),
    }
}

pub fn grouped_or_dash(count: &Option<i64>) -> String {
    count.as_ref().map_or("-".into(), grouped)
}

pub fn or_dash(number: &Option<f64>, decimals: usize) -> String {
    number.map_or("-".into(), |number| format!("{number:.decimals$}"))
}
