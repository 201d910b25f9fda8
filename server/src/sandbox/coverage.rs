//! How far the locations' insights or ranks reach, and which locations lag behind the others.

use jiff::civil::Date;
use serde_json::json;

use super::db::Db;
use super::refusal::Answer;
use crate::contract::ranking_list::{OutputLagging, OutputLaggingLocationsItem as Lagging};

const MAX_NAMED: usize = 50;

#[derive(Clone, Copy)]
pub enum Source {
    Insights,
    Ranks,
}

pub struct Coverage {
    /// The last day that any of the locations has data for.
    pub data_through: Option<Date>,
    /// The locations whose data stops before that day, and before the period's end. Furthest behind first.
    pub lagging: Vec<Lagging>,
}

impl Coverage {
    pub fn of(db: Db, source: Source, locations: &[i64], until: Date) -> Answer<Self> {
        // A location's ranks reach as far as its latest keyword, so a retired keyword is not lag.
        let last_day = |condition: &str| match source {
            Source::Insights => format!("(SELECT max(day) FROM insights WHERE location_id = l.id AND {condition})"),
            Source::Ranks => format!(
                "(SELECT max((SELECT max(day) FROM rankings WHERE keyword_id = k.id AND {condition}))
                  FROM keywords k WHERE location_id = l.id)"
            ),
        };
        let (newest, up_to_end) = (last_day("true"), last_day("day <= :end"));
        let is_measured = match source {
            Source::Insights => "true",
            Source::Ranks => "EXISTS (SELECT 1 FROM keywords WHERE location_id = l.id)",
        };
        let from = format!("FROM locations l WHERE id IN (SELECT value FROM json_each(:locations)) AND {is_measured}");
        let data_through: Option<Date> =
            db.value(&format!("SELECT max({newest}) AS day {from}"), &json!({"locations": locations}))?;

        // A location whose data begins only after the period does not lag.
        let sql = format!(
            "SELECT * FROM (SELECT id AS location_id, title AS location_title, coalesce({up_to_end}, {newest}) AS data_through {from})
             WHERE data_through IS NULL OR data_through < :end ORDER BY data_through, location_id"
        );
        let end = data_through.map_or(until, |day| day.min(until));
        Ok(Self { data_through, lagging: db.all(&sql, &json!({"locations": locations, "end": end}))? })
    }

    /// Where this location's data stops, if the period goes that far.
    pub fn of_location(&self, id: i64) -> Option<Date> {
        self.lagging.iter().find(|row| row.location_id == id).map_or(self.data_through, |row| row.data_through)
    }

    /// The lagging locations in the form that an answer has, if there are any.
    pub fn named(&self) -> Option<OutputLagging> {
        let locations = self.lagging.iter().take(MAX_NAMED).cloned().collect();
        (!self.lagging.is_empty()).then_some(OutputLagging { count: self.lagging.len() as i64, locations })
    }
}
