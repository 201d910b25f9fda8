//! What really happened, read from the sandbox's raw rows.

use std::collections::{HashMap, HashSet};

use super::rig::Rig;
use super::writer::Write;
use crate::harness::eventually;

/// For each numbered write, the stores at which its text went to Google, or store 0 for a saved template.
pub struct Ledger(HashMap<usize, Vec<i64>>);

fn rows<T: rusqlite::types::FromSql, U: rusqlite::types::FromSql>(rig: &Rig, sql: &str) -> Vec<(T, U)> {
    let db = rig.mappy.db();
    let mut statement = db.prepare(sql).unwrap();
    statement.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect()
}

impl Ledger {
    pub fn read(rig: &Rig) -> Self {
        let sql =
            "SELECT action, location_id FROM google_requests UNION ALL SELECT name, 0 FROM reply_templates ORDER BY 2";
        let mut ledger = HashMap::<usize, Vec<i64>>::new();
        for (text, store) in rows::<String, i64>(rig, sql) {
            if let Some((number, _)) = text.split_once("write#").and_then(|(_, rest)| rest.split_once('.')) {
                ledger.entry(number.parse().unwrap()).or_default().push(store);
            }
        }
        Self(ledger)
    }

    pub fn stores_of(&self, number: usize) -> &[i64] {
        self.0.get(&number).map_or(&[], Vec::as_slice)
    }
}

pub fn unfinished_items(rig: &Rig) -> i64 {
    rig.mappy.count("SELECT count(*) FROM batch_items WHERE finished_at IS NULL")
}

/// Once the batches have finished: each of these writes happened once at each of its stores, and a declined one never.
pub async fn assert_each_happened_once(rig: &Rig, writes: usize) {
    let mut left = unfinished_items(rig);
    while left > 0 {
        left = eventually("the worker to go on", async || Some(unfinished_items(rig)).filter(|now| *now < left)).await;
    }
    let ledger = Ledger::read(rig);
    let is_wrong = |number: &usize| ledger.stores_of(*number) != Write::numbered(*number).stores();
    let wrong: Vec<_> = (0..writes).filter(is_wrong).map(|number| (number, ledger.stores_of(number))).collect();
    assert!(
        wrong.is_empty(),
        "{} writes did not happen exactly once; they reached these stores: {wrong:?}",
        wrong.len()
    );
}

/// Each acknowledgement has its call in Mappy's audit table, each operation its intent, and each wide one its approval.
pub async fn assert_each_is_audited(rig: &Rig, acknowledgements: &[String]) {
    let recorded = "SELECT request_id, id FROM audit_events WHERE kind = 'tool_call' AND result = 'OK'";
    eventually("every acknowledged write's audit event", async || {
        let recorded: HashSet<String> = rows::<String, String>(rig, recorded).into_iter().map(|(id, _)| id).collect();
        acknowledgements.iter().all(|request_id| recorded.contains(request_id)).then_some(())
    })
    .await;
    let ours = "SELECT count(*) FROM operations WHERE client_id = 'test-client'";
    assert_eq!(rig.mappy.count(ours), acknowledgements.len() as i64, "one operation for each acknowledgement");
    let detail = |name: &str, kind: &str| {
        format!(
            "SELECT coalesce(event ->> '$.details.{name}', '') FROM audit_events WHERE result = 'OK' AND kind = '{kind}'"
        )
    };
    let intended = detail("operation_id", "write_intent");
    assert_eq!(rig.mappy.count(&format!("{ours} AND id NOT IN ({intended})")), 0, "operations without an intent");
    let approved =
        format!("{intended} AND event ->> '$.details.approval_id' IN ({})", detail("approval_id", "approval"));
    let unapproved = format!("{ours} AND json_array_length(location_ids) >= 5 AND id NOT IN ({approved})");
    assert_eq!(rig.mappy.count(&unapproved), 0, "wide operations without an approval");
}
