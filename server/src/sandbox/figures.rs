//! Sums over insights and ranks, and the rule that keeps late data from reading as a fall.

use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::db::Db;
use super::refusal::Answer;

/// The columns of `insights`.
pub const METRICS: [&str; 5] = ["views", "actions_website", "actions_phone", "actions_directions", "search_count"];

/// Local days, both ends included.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Period {
    pub since: Date,
    pub until: Date,
}

impl Period {
    /// The part of it that has data, if any has.
    pub fn covered(self, data_through: Option<Date>) -> Option<Self> {
        let until = self.until.min(data_through?);
        (self.since <= until).then_some(Self { until, ..self })
    }

    /// The two periods to compare. If the data ends early, both are cut to the same number of days.
    pub fn against(self, previous: Self, data_through: Option<Date>) -> Answer<Option<(Self, Self)>> {
        let Some(covered) = self.covered(data_through) else { return Ok(None) };
        if covered.until == self.until {
            return Ok(Some((self, previous)));
        }
        let span = |period: Self| period.since.until(period.until).map(|span| span.get_days());
        let shared = span(covered)?.min(span(previous)?).days();
        let cut = |period: Self| period.since.checked_add(shared).map(|until| Self { until, ..period });
        Ok(Some((cut(self)?, cut(previous)?)))
    }
}

#[derive(Clone, Copy)]
pub enum Source {
    Insights,
    Ranks,
}

/// The last day that every store has data for. Past it a sum would be short by the stores that lag.
pub fn data_through(db: Db, source: Source, stores: &[i64]) -> Answer<Option<Date>> {
    let sql = match source {
        Source::Insights => {
            "SELECT min((SELECT max(day) FROM insights WHERE location_id = value)) AS day FROM json_each(:stores)"
        }
        Source::Ranks => {
            "SELECT min((SELECT max(day) FROM rankings WHERE keyword_id = keywords.id)) AS day
             FROM keywords WHERE location_id IN (SELECT value FROM json_each(:stores))"
        }
    };
    db.value(sql, &json!({"stores": stores}))
}

/// The stores' performance over a period.
#[derive(Default, Serialize, Deserialize)]
pub struct Totals {
    pub views: i64,
    /// Website clicks, calls and requests for directions.
    pub actions: i64,
    pub avg_rank: Option<f64>,
}

pub fn totals(db: Db, stores: &[i64], period: Period) -> Answer<Totals> {
    let sql = "SELECT coalesce(sum(views), 0) AS views,
                 coalesce(sum(actions_website + actions_phone + actions_directions), 0) AS actions,
                 (SELECT round(avg(rank), 1) FROM keywords CROSS JOIN rankings ON keyword_id = keywords.id
                  WHERE location_id IN (SELECT value FROM json_each(:stores)) AND day BETWEEN :since AND :until) AS avg_rank
               FROM insights
               WHERE location_id IN (SELECT value FROM json_each(:stores)) AND day BETWEEN :since AND :until";
    db.one(sql, &json!({"stores": stores, "since": period.since, "until": period.until}))
}

/// SQL for the first day of the unit that holds `day`. Weeks start on Monday.
pub const WEEK_OF_DAY: &str = "date(day, '-6 days', 'weekday 1')";
pub const MONTH_OF_DAY: &str = "substr(day, 1, 8) || '01'";

pub fn one_decimal(number: f64) -> f64 {
    // Adding zero turns -0.0 into 0.0.
    (number * 10.0).round() / 10.0 + 0.0
}

/// Nothing on a zero base.
pub fn percent_change(value: f64, previous: f64) -> Option<f64> {
    (previous != 0.0).then(|| one_decimal((value - previous) * 100.0 / previous))
}
