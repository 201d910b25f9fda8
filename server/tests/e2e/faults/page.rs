//! A write, its retry and its undo, each approved on its page while the replica that runs it is killed.

use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::ledger::unfinished_items;
use super::rig::{NO_RATE_LIMITS, Replica, Rig};
use crate::harness::{Client, Fault, RedisServer, eventually};
use crate::person::{Browser, form};

const CHANGED: &str = "SELECT count(*) FROM locations WHERE website_uri = 'https://salon.example.com/new'";

struct Scene<'a> {
    rig: &'a Rig,
    replica: Option<Replica>,
    owner: Client,
    browser: Browser<'a>,
}

impl Scene<'_> {
    /// Taps Approve twice without the last `unticked` items, while the model uses its token. Gives the batch's id.
    async fn approve(&mut self, tool: &str, arguments: Value, unticked: usize, reaches_mappy: bool) -> Value {
        let (mappy, owner) = (&self.rig.mappy, &self.owner);
        let details = owner.fails(tool, arguments, "CONFIRMATION_REQUIRED").await["details"].take();
        let token = json!({"confirm_token": details["confirm_token"]});
        let (action, fields) = form(&self.browser.open(details["approval_url"].as_str().unwrap()).await);
        let mut fields: Vec<_> = fields.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        for _ in 0..unticked {
            fields.remove(fields.iter().rposition(|(name, _)| *name == "i").unwrap());
        }
        fields.push(("decision", "approve"));

        let executed = || mappy.requests().iter().filter(|seen| seen.body["operation_id"].is_string()).count();
        let (held, before) = (CancellationToken::new(), executed());
        mappy.next_write(if reaches_mappy { Fault::CommitThenStall } else { Fault::Hold(held.clone()) });
        let (mut second_tap, call) = (self.browser.clone(), json!({"name": tool, "arguments": token}));
        let kill = async {
            eventually("the write to reach Mappy", async || (executed() > before).then_some(())).await;
            self.rig.retire(self.replica.take().unwrap()).await;
        };
        let taps = (self.browser.post(&action, &fields), second_tap.post(&action, &fields));
        tokio::join!(taps.0, taps.1, owner.rpc("tools/call", call), kill);
        assert_eq!(executed(), before + 1, "only one of the three sent it");

        self.rig.balancer.emptied().await;
        self.replica = Some(self.rig.start_replica().await);
        let result = eventually("the lease to end", async || {
            Some(owner.call(tool, token.clone()).await).filter(|called| called.code() != "IN_PROGRESS")
        });
        let result = result.await;
        held.cancel();
        assert_eq!(result.code(), "OK", "{}", result.body);
        eventually("the batch", async || (unfinished_items(self.rig) == 0).then_some(())).await;
        result.body["data"]["batch_id"].clone()
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn what_was_ticked_runs_once_though_the_replica_is_killed() {
    let redis = RedisServer::start(&[]).await;
    let rig = Rig::new(Some(redis.url()), &[&NO_RATE_LIMITS[..], &["--write-timeout-ms", "3000"]].concat()).await;
    rig.mappy.start_worker();
    let (replica, browser) = (Some(rig.start_replica().await), Browser::at(&rig.balancer.url, &rig.mappy.url, "owner"));
    let mut scene = Scene { rig: &rig, replica, owner: rig.client("owner").await, browser };
    let edit = |sql: &str| rig.mappy.db().execute(sql, []).unwrap();
    let seeded = rig.mappy.count("SELECT count(*) FROM google_requests");
    let rows = || (rig.mappy.count(CHANGED), rig.mappy.count("SELECT count(*) FROM google_requests") - seeded);

    edit("UPDATE locations SET google_refuses = id IN (1, 2) WHERE id <= 8");
    let change =
        json!({"location_ids": Vec::from_iter(1..=8), "changes": {"website_uri": "https://salon.example.com/new"}});
    let batch = json!({"batch_id": scene.approve("location.update_many", change, 1, true).await});
    assert_eq!(rows(), (5, 5));

    edit("UPDATE locations SET google_refuses = 0 WHERE id <= 8");
    scene.approve("batch.retry", batch.clone(), 0, false).await;
    assert_eq!(rows(), (7, 7));

    edit("UPDATE locations SET website_uri = 'https://salon.example.com/later' WHERE id = 3");
    scene.approve("activity.undo", batch, 1, true).await;
    assert_eq!(rows(), (1, 12));
    assert_eq!(rig.mappy.count("SELECT id FROM locations WHERE website_uri = 'https://salon.example.com/later'"), 3);
    rig.assert_nothing_panicked(scene.replica).await;
}
