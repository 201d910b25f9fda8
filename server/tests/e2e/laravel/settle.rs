//! Settling an operation gives its result, or closes its id for good.

use serde_json::{Value, json};

use super::site::{OWNER, Site, outcome, post_in, send};

const CLOSED: (u16, &str) = (409, "OPERATION_CLOSED");

#[tokio::test]
async fn an_operation_has_run_or_never_will() {
    let site = Site::start().await;
    let laravel = site.laravel("example").await;
    let (ran, late) = (post_in(&[1]), post_in(&[2]));

    let first = laravel.send(OWNER, "/posts", Some(ran.clone())).await;
    assert_eq!(outcome(&laravel.settle("user:5", &ran["operation_id"]).await), (409, "IDEMPOTENCY_CONFLICT"));
    let settled = laravel.settle(OWNER, &ran["operation_id"]).await;
    assert_eq!(settled.json, json!({"data": first.json["data"], "replayed": true}));

    for (subject, expected) in [(OWNER, CLOSED), ("admin:1", (409, "IDEMPOTENCY_CONFLICT")), (OWNER, CLOSED)] {
        assert_eq!(outcome(&laravel.settle(subject, &late["operation_id"]).await), expected);
    }
    assert_eq!(outcome(&laravel.send(OWNER, "/posts", Some(late.clone())).await), CLOSED);
    assert_eq!([site.count("mcp_batch_items").await, site.count("jobs").await], [1, 1]);

    // An admin's list has the writes without a store that they made.
    assert_eq!(outcome(&laravel.settle("admin:1", &post_in(&[])["operation_id"]).await), CLOSED);
    assert_eq!(laravel.activity("admin:1", "operation_id").await, json!([]));
    assert_eq!(laravel.activity(OWNER, "operation_id").await, json!([ran["operation_id"]]));
    assert_eq!(outcome(&laravel.batch(OWNER, &late["operation_id"]).await), (404, "NOT_FOUND"));

    assert_eq!(laravel.settle(OWNER, &json!("not-a-ulid")).await.status, 422);
    assert_eq!(outcome(&laravel.settle("service", &ran["operation_id"]).await), (403, "INSUFFICIENT_SCOPE"));
}

#[tokio::test]
async fn settling_waits_for_a_write_that_is_running() {
    let site = Site::start().await;
    let (writer, settler) = (site.laravel("example").await, site.laravel("example").await);
    let start_write = async |location| {
        let lock = site.hold("lock table jobs write");
        site.running("do sleep").await;
        let (url, body) = (writer.url.clone(), post_in(&[location]));
        let id = body["operation_id"].clone();
        let write = tokio::spawn(async move { send(&url, OWNER, "/posts", Some(body)).await });
        (id, write, site.running("insert into `jobs`").await, lock)
    };
    let settle_then = async |id: &Value, statement: String| {
        let interfere = async {
            site.running("insert ignore into `mcp_operations`").await;
            site.sql(&statement).await
        };
        tokio::join!(settler.settle(OWNER, id), interfere).0
    };
    let unlock = async || format!("kill {}", site.running("do sleep").await);

    let (id, write, _, _lock) = start_write(1).await;
    let settled = settle_then(&id, unlock().await).await;
    assert_eq!(settled.json, json!({"data": write.await.unwrap().json["data"], "replayed": true}));

    let (id, write, connection, _lock) = start_write(2).await;
    let settled = settle_then(&id, format!("kill query {connection}; {}", unlock().await)).await;
    assert_eq!((write.await.unwrap().status.as_u16(), outcome(&settled)), (500, CLOSED));

    site.sql("set global innodb_lock_wait_timeout = 1").await;
    let (id, write, _, _lock) = start_write(3).await;
    assert_eq!(outcome(&settler.settle(OWNER, &id).await), (409, "IN_PROGRESS"));
    site.sql(&unlock().await).await;
    assert_eq!(write.await.unwrap().status, 200);
    assert_eq!(site.sql("select location_id from mcp_batch_items order by 1").await, ["1", "3"]);
}
