//! location.compare: each store against its own earlier period.

use serde::{Deserialize, Serialize};

use super::prelude::*;
use crate::sandbox::figures::{self, METRICS, Period, Source, one_decimal, percent_change};

/// Only keywords ranked in both periods are averaged, or a drop-out would improve the mean.
const RANKS: &str = "
    SELECT l.id AS location_id, title AS location_title,
      round(avg(iif(earlier IS NULL, NULL, later)), 1) AS value, round(avg(iif(later IS NULL, NULL, earlier)), 1) AS previous,
      count(iif(earlier IS NOT NULL AND later IS NULL AND measured, 1, NULL)) AS dropped_out
    FROM locations l LEFT JOIN (
      SELECT location_id,
        (SELECT avg(rank) FROM rankings WHERE keyword_id = k.id AND day BETWEEN :since AND :until) AS later,
        (SELECT avg(rank) FROM rankings WHERE keyword_id = k.id AND day BETWEEN :previous_since AND :previous_until) AS earlier,
        EXISTS (SELECT 1 FROM rankings WHERE keyword_id = k.id AND day BETWEEN :since AND :until) AS measured
      FROM keywords k WHERE location_id IN (SELECT value FROM json_each(:stores))
    ) ON location_id = l.id
    WHERE l.id IN (SELECT value FROM json_each(:stores)) GROUP BY l.id";

#[derive(Deserialize)]
struct Measured {
    location_id: i64,
    location_title: String,
    value: Option<f64>,
    previous: Option<f64>,
    /// Only for ranks.
    dropped_out: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Trend {
    Fell,
    Rose,
    Same,
    Unknown,
}

pub fn locations(call: &Call, input: location_compare::Input) -> Answer {
    let stores = call.target(None, input.group_id)?;
    let (source, sql) = match METRICS.into_iter().find(|column| json!(input.metric) == *column) {
        Some(column) => (Source::Insights, sums(column)),
        None => call.account()?.require_ranking().map(|()| (Source::Ranks, RANKS.into()))?,
    };
    let data_through = figures::data_through(call.db, source, &stores)?;
    let asked = Period { since: input.since, until: input.until };
    let earlier = Period { since: input.previous_since, until: input.previous_until };
    let (period, previous) = asked.against(earlier, data_through)?.unzip();
    let params = json!({
        "stores": stores, "since": period.map(|period| period.since), "until": period.map(|period| period.until),
        "previous_since": previous.map(|period| period.since), "previous_until": previous.map(|period| period.until),
    });

    let mut rows: Vec<Measured> = call.db.all(&sql, &params)?;
    let best_first = matches!(input.order, location_compare::InputOrder::BestFirst);
    rows.sort_by(|a, b| {
        let ((a_dropped, a_loss), (b_dropped, b_loss)) = (a.harm(), b.harm());
        let worse_first = b_dropped.cmp(&a_dropped).then(b_loss.total_cmp(&a_loss));
        let by_change = if best_first { worse_first.reverse() } else { worse_first };
        let unknown = |row: &Measured| row.trend() == Trend::Unknown;
        unknown(a).cmp(&unknown(b)).then(by_change).then(a.location_id.cmp(&b.location_id))
    });
    Ok(json!({
        "locations": rows.iter().take(top(input.top)).map(Measured::shown).collect::<Value>(),
        "row_count": rows.len(),
        "fell_count": rows.iter().filter(|row| row.trend() == Trend::Fell).count(),
        "period": period,
        "previous_period": previous,
        "data_through": data_through,
    }))
}

fn sums(column: &str) -> String {
    let sum = format!("SELECT sum({column}) FROM insights WHERE location_id = id AND day BETWEEN");
    format!(
        "SELECT id AS location_id, title AS location_title,
           ({sum} :since AND :until) AS value, ({sum} :previous_since AND :previous_until) AS previous
         FROM locations WHERE id {IN_STORES}"
    )
}

impl Measured {
    fn change(&self) -> Option<f64> {
        Some(one_decimal(self.value? - self.previous?))
    }

    /// Keywords lost, then how much worse the figure got. A rank is worse when it is higher.
    fn harm(&self) -> (i64, f64) {
        let change = self.change().unwrap_or_default();
        match self.dropped_out {
            Some(dropped_out) => (dropped_out, change),
            None => (0, 0.0 - change),
        }
    }

    fn trend(&self) -> Trend {
        match self.harm() {
            (1.., _) => Trend::Fell,
            _ if self.change().is_none() => Trend::Unknown,
            (_, loss) if loss > 0.0 => Trend::Fell,
            (_, loss) if loss < 0.0 => Trend::Rose,
            _ => Trend::Same,
        }
    }

    fn shown(&self) -> Value {
        let counts = self.value.zip(self.previous).filter(|_| self.dropped_out.is_none());
        let mut row = json!({
            "location_id": self.location_id, "location_title": self.location_title,
            "value": self.value, "previous": self.previous, "change": self.change(),
            "percent": counts.and_then(|(value, previous)| percent_change(value, previous)), "trend": self.trend(),
        });
        if let Some(dropped_out) = self.dropped_out {
            row["dropped_out"] = dropped_out.into();
        }
        row
    }
}
