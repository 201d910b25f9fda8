//! What a report says, whatever its format.

use jiff::ToSpan;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::sandbox::db::Db;
use crate::sandbox::figures::{self, Period, Source, Totals, one_decimal};
use crate::sandbox::refusal::Answer;
use crate::sandbox::tenancy::Account;

/// A row of `reports` that is still to be worked out.
#[derive(Deserialize)]
pub struct Order {
    pub id: i64,
    pub queued: bool,
    user_id: i64,
    location_id: Option<i64>,
    group_id: Option<i64>,
    subject: String,
    stores: Vec<i64>,
    period: Period,
    yearly: bool,
    pdf: bool,
    with_advice: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Figures {
    pub subject: String,
    /// The subject in letters that the PDF's font has.
    pub subject_in_ascii: String,
    pub yearly: bool,
    pub pdf: bool,
    with_advice: bool,
    /// As asked, but cut where the data ends.
    pub period: Period,
    pub totals: Totals,
    pub reviews: Reviews,
    /// By month in a yearly report, and by seven days in a monthly one.
    pub series: Vec<Line>,
    /// Most viewed first.
    pub stores: Vec<Line>,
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
    pub label_in_ascii: String,
    pub totals: Totals,
}

pub struct Advice {
    pub ja: String,
    pub en: String,
}

impl Figures {
    /// Those of a report that is done.
    pub fn of_report(db: Db, id: i64) -> Answer<Option<Self>> {
        let sql = r#"SELECT figures AS "figures:json" FROM reports WHERE id = :id AND status = 'done'"#;
        Ok(db.column(sql, &json!({"id": id}))?.pop())
    }

    pub(super) fn work_out(db: Db, order: &Order) -> Answer<Option<Self>> {
        let data_through = figures::data_through(db, Source::Insights, &order.stores)?;
        let Some(period) = order.period.covered(data_through) else { return Ok(None) };
        let ranked = Account::find(db, order.user_id)?.ranking_enabled;
        let totals = |stores: &[i64], period| {
            figures::totals(db, stores, period)
                .map(|totals| Totals { avg_rank: totals.avg_rank.filter(|_| ranked), ..totals })
        };

        let overall = totals(&order.stores, period)?;
        if overall.views == 0 {
            return Ok(None);
        }

        let mut series = Vec::new();
        let mut since = period.since;
        while since <= period.until {
            let until =
                if order.yearly { since.last_of_month() } else { since.checked_add(6.days())? }.min(period.until);
            let label = format!("{since} - {}", until.strftime("%m-%d"));
            series.push(Line {
                label_in_ascii: label.clone(),
                label,
                totals: totals(&order.stores, Period { since, until })?,
            });
            since = until.tomorrow()?;
        }

        let mut stores = Vec::new();
        for id in &order.stores {
            let sql = r#"SELECT json_array(title, coalesce(store_code, 'Store ' || id)) AS "names:json" FROM locations WHERE id = :id"#;
            let (label, label_in_ascii) = db.value(sql, &json!({"id": id}))?;
            stores.push(Line { label, label_in_ascii, totals: totals(&[*id], period)? });
        }
        stores.sort_by_key(|store| -store.totals.views);

        let sql = "SELECT count(*) AS count, round(avg(rating), 2) AS average, count(*) - count(reply) AS unanswered FROM reviews
                   WHERE location_id IN (SELECT value FROM json_each(:stores)) AND day BETWEEN :since AND :until";
        let reviews = db.one(sql, &json!({"stores": order.stores, "since": period.since, "until": period.until}))?;
        let subject_in_ascii = match (order.location_id, order.group_id) {
            (Some(id), _) => format!("Store {id}"),
            (_, Some(id)) => format!("Group {id}"),
            _ => format!("Account {}", order.user_id),
        };
        let Order { yearly, pdf, with_advice, .. } = *order;
        let (subject, totals) = (order.subject.clone(), overall);
        Ok(Some(Self { subject, subject_in_ascii, yearly, pdf, with_advice, period, totals, reviews, series, stores }))
    }

    /// Mappy asks a model for this. The sandbox only puts the figures into words.
    pub fn advice(&self) -> Option<Advice> {
        let rate = one_decimal(self.totals.actions as f64 * 100.0 / self.totals.views as f64);
        let (ja, en) = match self.reviews.unanswered {
            0 => ("未返信の口コミはありません。".into(), "No review is waiting for a reply.".into()),
            count => (
                format!("未返信の口コミが{count}件あります。低評価のものから返信しましょう。"),
                format!("Unanswered reviews: {count}. Reply to the low ones first."),
            ),
        };
        self.with_advice.then(|| Advice {
            ja: format!("表示の{rate}%がアクションにつながりました。{ja}"),
            en: format!("{rate}% of views led to an action. {en}"),
        })
    }
}

/// 1234567 as `1,234,567`.
pub fn grouped(count: &i64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(&thousands), count % 1000),
    }
}

pub fn or_dash(number: &Option<f64>, decimals: usize) -> String {
    number.map_or("-".into(), |number| format!("{number:.decimals$}"))
}
