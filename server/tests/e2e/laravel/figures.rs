//! The example's figures where data is late, missing, rejected or broken.

use mappy_mcp::identity::Kind;
use serde_json::json;

use super::site::Site;

#[tokio::test]
async fn every_unanswered_review_is_found_and_a_rejected_reply_is_no_answer() {
    let mut site = Site::start().await;
    // Reviews 2, 5 and 8 have replies.
    site.sql(
        "update mappy_gbp_reviews set reply_state = elt(field(id, 2, 5, 8), 'REJECTED', 'PENDING', 'REVIEW_REPLY_STATE_UNSPECIFIED');
        update mappy_gbp_reviews set create_time = '2009-01-01' where id = 1",
    )
    .await;
    let without = site.count("mappy_gbp_reviews where location_id = 1 and reply_comment is null").await;
    let server = site.server("example").await;
    let client = server.client(Kind::User, 1).await;
    let all_time = |has_reply| json!({"location_id": 1, "has_reply": has_reply, "allow_long_range": true});

    let unanswered = client.all_rows("review.list", all_time(false), "reviews").await;
    assert_eq!(unanswered.len(), without + 1);
    assert_eq!(unanswered.iter().find(|review| review["id"] == 2).unwrap()["reply_state"], "REJECTED");
    assert_eq!(client.data("review.list", all_time(true)).await["total"], 70 - without - 1);
    let recent = client.ok("review.list", json!({"location_id": 1})).await;
    assert!(recent["meta"]["notice"].as_str().unwrap().contains("Only the default 30 days"));

    client.fails("review.reply", json!({"review_id": 5, "reply": "別の返信"}), "REPLY_EXISTS").await;
    client.ok("review.reply", json!({"review_id": 2, "reply": "別の返信"})).await;
    assert_eq!(client.data("review.list", all_time(false)).await["total"], without);
}
