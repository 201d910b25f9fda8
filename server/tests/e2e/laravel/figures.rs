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

#[tokio::test]
async fn a_store_whose_ranks_stop_is_named_but_not_for_one_retired_keyword() {
    let mut site = Site::start().await;
    site.sql(
        "delete from mappy_search_rankings;
        insert mappy_search_rankings (location_id, keyword, `rank`, measured_at) values (1, 'old', 1, '2020-05-01 06:00'),
            (1, 'k', 2, '2020-05-03 23:00'), (2, 'k', 6, '2020-05-02 06:00'), (3, 'k', 9, '2020-06-01 06:00')",
    )
    .await;
    let server = site.server("example").await;
    let days = json!({"since": "2020-05-01", "until": "2020-05-03"});
    let data = server.client(Kind::User, 1).await.data("ranking.list", days).await;
    let late = json!({"location_id": 2, "location_title": "新宿店", "data_through": "2020-05-02"});
    assert_eq!(data["lagging"], json!({"count": 1, "locations": [late]}));
    assert_eq!((data["summary"]["avg_rank"].as_f64(), &data["data_through"]), (Some(3.0), &json!("2020-06-01")));
}
