//! keyword.list.

use super::prelude::*;

pub fn list(call: &Call, input: keyword_list::Input) -> Answer<keyword_list::Output> {
    let locations = call.target(input.location_id, input.group_id)?;
    let shared = "keyword, location_id, title AS location_title, location_id AS _1, keyword AS _2";
    let matching = format!("location_id {IN_LOCATIONS} AND (:q IS NULL OR has_words(keyword, :q))");
    let sql = if matches!(input.kind, keyword_list::InputKind::Search) {
        // Thresholds are upper bounds, which would mean nothing added up.
        format!(
            "SELECT {shared}, NULL AS latest_rank, sum(impressions) AS impressions, max(threshold) AS below_threshold
             FROM search_terms JOIN locations l ON l.id = location_id
             WHERE {matching} AND month BETWEEN date(:since, 'start of month') AND :until
             GROUP BY location_id, keyword"
        )
    } else {
        call.account()?.require_ranking()?;
        format!(
            "SELECT {shared},
               (SELECT rank FROM rankings WHERE keyword_id = k.id AND day BETWEEN :since AND :until
                ORDER BY day DESC, measured_at DESC LIMIT 1) AS latest_rank,
               NULL AS impressions, NULL AS below_threshold
             FROM keywords k JOIN locations l ON l.id = location_id WHERE {matching}"
        )
    };
    Ok(keyword_list::Output { keywords: call.page(&sql, Ascending(2), &params(call, &locations))? })
}
