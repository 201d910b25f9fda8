//! Every paged tool: its filters pick the raw rows that they should, and paging to the end gives each once, in order.

use std::collections::BTreeSet;

use mappy_mcp::contract::{TOOLS, review_get, review_list, review_summary, sms_list};
use serde_json::{Value, json};

use super::{days_ago, finished, ints, list, raw, with, write};
use crate::harness::{Client, World};

/// A tool, its arguments, and a query for the rows to expect, with columns named as the tool's fields are.
type Case = (&'static str, Value, String);

fn cases(world: &World) -> Vec<Case> {
    let (since, until) = (days_ago(world, 60), days_ago(world, 21));
    let period = json!({"since": since, "until": until});
    let during = |column: &str| format!("date({column}, 'unixepoch', '+9 hours') BETWEEN '{since}' AND '{until}'");
    let in_group = |id: i64| format!("location_id IN (SELECT location_id FROM group_location WHERE group_id = {id})");
    let (flagship, created) = (in_group(7), during("created_at"));
    let newest = "ORDER BY created_at DESC, id DESC";
    let stores = "SELECT id, title, store_code FROM (SELECT *, id AS location_id FROM locations) WHERE tenant_id = 1";
    let reviews =
        "SELECT id, location_id, rating, comment, reply AS reply_comment FROM reviews WHERE location_id <= 120";
    let posts = "SELECT id, location_id, summary, state, batch_id FROM posts WHERE location_id <= 120";
    let media = "SELECT id, url, source FROM media WHERE location_id = 1";
    let templates = "SELECT id, body FROM reply_templates WHERE tenant_id = 1";
    let reports = "SELECT id AS report_id, subject FROM reports WHERE user_id = 1";
    let answers = "SELECT id, location_id FROM questionnaire_answers WHERE questionnaire_id = 1";
    let sms = format!("SELECT id, status FROM sms WHERE location_id <= 120 AND {}", during("sent_at"));
    let activity = "SELECT id AS operation_id, tool, batch_id FROM operations";
    let ranks = |columns: &str| {
        let rows = format!("rankings JOIN keywords ON keyword_id = keywords.id WHERE {}", during("measured_at"));
        format!("SELECT DISTINCT location_id, keyword, day AS date {columns} FROM {rows}")
    };
    vec![
        ("location.list", json!({}), format!("{stores} ORDER BY id")),
        ("location.list", json!({"group_id": 2}), format!("{stores} AND {} ORDER BY id", in_group(2))),
        ("location.list", json!({"q": "川"}), format!("{stores} AND title LIKE '%川%' ORDER BY id")),
        ("location.list", json!({"store_code": "UMEDA001"}), format!("{stores} AND title = '梅田店'")),
        ("review.list", with(&period, json!({"group_id": 7})), format!("{reviews} AND {flagship} AND {created} {newest}")),
        (
            "review.list",
            with(&period, json!({"min_rating": 2, "max_rating": 3, "has_reply": false})),
            format!("{reviews} AND {created} AND rating IN (2, 3) AND (reply IS NULL OR reply_state = 'REJECTED') {newest}"),
        ),
        (
            "review.list",
            json!({"location_id": 2, "has_reply": true, "allow_long_range": true}),
            format!("{reviews} AND location_id = 2 AND reply_state = 'APPROVED' {newest}"),
        ),
        (
            "review.list",
            json!({"group_id": 7}),
            format!("{reviews} AND {flagship} AND day >= '{}' {newest}", days_ago(world, 29)),
        ),
        (
            "ranking.list",
            with(&period, json!({"location_id": 1})),
            format!("{} AND location_id = 1 ORDER BY day, keyword", ranks("")),
        ),
        (
            "ranking.list",
            with(&period, json!({"group_id": 7, "keyword": "美容室 渋谷", "aggregate": "raw"})),
            format!(
                "{} AND keyword = '美容室 渋谷' ORDER BY measured_at",
                ranks(", strftime('%Y-%m-%dT%H:%M:%S+09:00', measured_at, 'unixepoch', '+9 hours') AS measured_at")
            ),
        ),
        ("post.list", json!({"group_id": 1}), format!("{posts} AND {} {newest}", in_group(1))),
        ("post.list", with(&period, json!({"topic_type": "STANDARD"})), format!("{posts} AND {created} AND topic_type = 'STANDARD' {newest}")),
        ("post.list", json!({"state": "REJECTED"}), format!("{posts} AND state = 'REJECTED' {newest}")),
        ("post.list", json!({"batch_id": "01JGXZ5V8K3M4N6P7Q8R9S0T1V"}), format!("{posts} AND batch_id LIKE '01JGXZ5V%' {newest}")),
        ("media.list", json!({"location_id": 1}), format!("{media} {newest}")),
        ("media.list", json!({"location_id": 1, "category": "COVER"}), format!("{media} AND category = 'COVER'")),
        ("media.list", json!({"location_id": 1, "media_format": "VIDEO"}), format!("{media} AND url LIKE '%.mp4'")),
        ("review.template.list", json!({}), format!("{templates} ORDER BY id")),
        ("review.template.list", json!({"rating": 3}), format!("{templates} AND id IN (2, 4) ORDER BY id")),
        ("review.template.list", json!({"q": "改善"}), format!("{templates} AND body LIKE '%改善%'")),
        ("report.list", json!({"template": "monthly"}), format!("{reports} AND template = 'monthly' ORDER BY id DESC")),
        ("report.list", json!({"location_id": 2}), format!("{reports} AND location_id = 2")),
        ("report.list", json!({"group_id": 7}), format!("{reports} AND group_id = 7")),
        ("report.list", json!({"status": "failed"}), format!("{reports} AND status = 'failed'")),
        ("report.list", json!({"until": "2001-06-01"}), format!("{reports} AND since < '2002'")),
        ("report.list", json!({"since": "2002-01-01"}), format!("{reports} AND since > '2002' ORDER BY id DESC")),
        (
            "keyword.list",
            with(&period, json!({"group_id": 7})),
            format!(
                "SELECT location_id, keyword, rank AS latest_rank FROM (
                   SELECT location_id, keyword, rank, max(measured_at) FROM keywords JOIN rankings ON keyword_id = keywords.id
                   WHERE {flagship} AND day <= '{until}' GROUP BY keyword_id) ORDER BY 1, 2"
            ),
        ),
        (
            "keyword.list",
            json!({"kind": "search", "q": "予約", "since": days_ago(world, 300)}),
            format!(
                "SELECT location_id, keyword, sum(impressions) AS impressions, iif(count(threshold), 15, NULL) AS below_threshold
                 FROM search_terms WHERE location_id <= 120 AND keyword = '美容室 予約' AND month >= '{}' GROUP BY 1",
                days_ago(world, 300).first_of_month()
            ),
        ),
        ("group.list", json!({}), "SELECT group_id AS id, count(*) AS location_count FROM group_location WHERE location_id <= 120 GROUP BY 1".into()),
        ("group.list", json!({"location_id": 31}), "SELECT group_id AS id FROM group_location WHERE location_id = 31".into()),
        ("group.list", json!({"q": "関"}), "SELECT id, name FROM groups WHERE name LIKE '関%'".into()),
        (
            "questionnaire.list",
            json!({}),
            "SELECT id, (SELECT count(*) FROM questionnaire_answers WHERE questionnaire_id = q.id) AS answer_count
             FROM questionnaires q WHERE id <= 3"
                .into(),
        ),
        ("questionnaire.list", json!({"status": "draft"}), "SELECT id FROM questionnaires WHERE status = 'draft'".into()),
        ("questionnaire.list", json!({"location_id": 1}), "SELECT questionnaire_id AS id FROM questionnaire_location WHERE location_id = 1".into()),
        (
            "questionnaire.answers",
            with(&period, json!({"questionnaire_id": 1})),
            format!("{answers} AND {} ORDER BY answered_at DESC, id DESC", during("answered_at")),
        ),
        (
            "questionnaire.answers",
            json!({"questionnaire_id": 1, "location_id": 2}),
            format!("{answers} AND location_id = 2 ORDER BY answered_at DESC, id DESC"),
        ),
        ("sms.list", with(&period, json!({"group_id": 7})), format!("{sms} AND {flagship} ORDER BY sent_at DESC, id DESC")),
        ("sms.list", with(&period, json!({"status": "failed"})), format!("{sms} AND status = 'failed' ORDER BY sent_at DESC, id DESC")),
        ("attribute.list", json!({"q": "駐車場"}), "SELECT id, name FROM attributes WHERE id LIKE '%parking%' ORDER BY id".into()),
        (
            "location.check",
            json!({"checks": ["no_website"]}),
            "SELECT id AS location_id FROM locations WHERE tenant_id = 1 AND website_uri IS NULL".into(),
        ),
        (
            "location.metrics",
            with(&period, json!({"group_id": 7})),
            "SELECT location_id FROM group_location WHERE group_id = 7 ORDER BY 1".into(),
        ),
        ("user.list", json!({}), "SELECT id, name, role FROM users WHERE id <= 4".into()),
        ("user.list", json!({"q": "エリア"}), "SELECT id FROM users WHERE id IN (2, 4)".into()),
        ("activity.list", json!({}), format!("{activity} ORDER BY at DESC, id DESC")),
        ("activity.list", json!({"tool": "post_create"}), format!("{activity} WHERE tool = 'post.create' ORDER BY at DESC")),
        ("activity.list", json!({"location_id": 9}), format!("{activity} WHERE id IN (SELECT operation_id FROM items WHERE location_id = 9)")),
    ]
}

/// Asks for pages of changing size, and returns their rows and how many pages there were.
async fn page_through(client: &Client, tool: &str, arguments: &Value, total: usize) -> (Vec<Value>, usize) {
    let (mut rows, mut pages, mut arguments) = (Vec::new(), 0, arguments.clone());
    loop {
        arguments["limit"] = [1, (total / 4).clamp(1, 100), 2][pages % 3].into();
        let page = client.ok(tool, arguments.clone()).await;
        let data = page["data"].as_object().unwrap();
        rows.extend(data.values().find_map(Value::as_array).unwrap().iter().cloned());
        if let Some(stated) = data.get("total") {
            assert_eq!(stated, total, "{tool} {arguments}");
        }
        pages += 1;
        assert!(pages <= total, "{tool} {arguments} goes on past its last row");
        match &page["meta"]["next_cursor"] {
            Value::Null => return (rows, pages),
            cursor => arguments["cursor"] = cursor.clone(),
        }
    }
}

#[tokio::test]
async fn every_paged_tool_gives_each_matching_row_once() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let report = json!({"group_id": 7, "template": "yearly", "period": {"since": "2001-01-01", "until": "2001-12-31"}});
    write(&world, &owner, "report_create", report).await;
    let post =
        write(&world, &owner, "post_create", json!({"location_ids": [9], "post": {"summary": "お知らせ"}})).await;
    finished(&world, &owner, &post["data"]).await;

    let mut paged = BTreeSet::new();
    for (tool, arguments, sql) in cases(&world) {
        let expected = raw::rows(&world, &sql);
        assert!(!expected.is_empty(), "no row tests {tool} {arguments}");
        let (rows, pages) = page_through(&owner, tool, &arguments, expected.len()).await;
        let fields = expected[0].as_object().unwrap();
        let narrowed = |row: &Value| fields.keys().map(|name| (name.clone(), row[name].clone())).collect::<Value>();
        assert_eq!(rows.iter().map(narrowed).collect::<Vec<_>>(), expected, "{tool} {arguments}");
        paged.extend((pages > 1).then_some(tool));
    }
    assert_eq!(paged, TOOLS.iter().filter(|tool| tool.paged).map(|tool| tool.name).collect());
}

#[tokio::test]
async fn rows_that_tie_or_leave_the_filter_between_pages_cost_no_other_row() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    raw::edit(
        &world,
        "UPDATE reviews SET created_at = (SELECT created_at FROM reviews WHERE id = 1) WHERE location_id = 3",
    );
    let expected = raw::ids(
        &world,
        "SELECT id FROM reviews WHERE location_id = 3 AND reply_state IS NOT 'APPROVED' ORDER BY id DESC",
    );

    let filter = json!({"location_id": 3, "has_reply": false, "limit": 5});
    let first = owner.ok("review_list", filter.clone()).await;
    let mut seen = ints(list(&first["data"]["reviews"]), "id");
    for id in &seen {
        owner.ok("review_reply", json!({"review_id": id, "reply": "ありがとうございます。"})).await;
    }
    let rest = with(&filter, json!({"cursor": first["meta"]["next_cursor"]}));
    seen.extend(ints(&owner.all_rows("review_list", rest, "reviews").await, "id"));
    assert!(expected.len() > 10);
    assert_eq!(seen, expected);
}

#[tokio::test]
async fn search_text_is_only_text() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    raw::edit(&world, "UPDATE locations SET title = '100%_O''Neil' WHERE id = 8");
    for (q, expected) in [("%", vec![8]), ("_", vec![8]), ("o'neil", vec![8]), ("' OR 1=1 --", vec![])] {
        assert_eq!(ints(&owner.all_rows("location_list", json!({"q": q}), "locations").await, "id"), expected, "{q}");
    }
}

#[tokio::test]
async fn a_day_is_a_whole_day_in_tokyo() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    // A second before 1 May 2020, its first and last second, and a second after.
    raw::edit(
        &world,
        "UPDATE reviews SET created_at = unixepoch('2020-05-01T00:00:00+09:00') + ('[0, -1, 0, 86399, 86400]' ->> id) WHERE id <= 4;
         UPDATE posts SET created_at = (SELECT created_at FROM reviews WHERE id = posts.id) WHERE id <= 4",
    );
    let day = json!({"since": "2020-05-01", "until": "2020-05-01"});
    for (tool, rows) in [("review_list", "reviews"), ("post_list", "posts")] {
        let rows = owner.all_rows(tool, day.clone(), rows).await;
        assert_eq!(ints(&rows, "id"), [3, 2], "{tool}");
        assert_eq!(rows[0]["create_time"], "2020-05-01T23:59:59+09:00");
    }
    let all_time = json!({"location_id": 1, "since": "0001-01-01", "until": "9999-12-31"});
    assert_eq!(owner.all_rows("post_list", all_time, "posts").await.len(), 5);
}

#[tokio::test]
async fn a_rejected_reply_leaves_its_review_unanswered() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let count = |condition| {
        world.mappy.count(&format!("SELECT count(*) FROM reviews WHERE location_id <= 120 AND {condition}"))
    };
    raw::edit(&world, "UPDATE reviews SET reply = '返信', reply_state = 'PENDING' WHERE id = 1");
    let (rejected, without) = (count("reply_state = 'REJECTED'"), count("reply IS NULL"));
    assert!(rejected > 10);
    let all_time = |has_reply| json!({"has_reply": has_reply, "allow_long_range": true});
    assert_eq!(owner.ask::<review_list::Input>(all_time(false)).await.total, without + rejected);
    assert_eq!(owner.ask::<review_list::Input>(all_time(true)).await.total, count("reply IS NOT NULL") - rejected);
    for group_by in ["location", "month", "account"] {
        assert_eq!(
            owner.ask::<review_summary::Input>(json!({"group_by": group_by})).await.unanswered,
            without + rejected
        );
    }

    raw::edit(&world, "UPDATE reviews SET reply_state = 'REJECTED' WHERE id = 2");
    let unanswered = owner.all_rows("review_list", json!({"location_id": 1, "has_reply": false}), "reviews").await;
    let listed = unanswered.iter().find(|review| review["id"] == 2).unwrap();
    let review = owner.ask::<review_get::Input>(json!({"review_id": 2})).await.review;
    assert!(review.reply_state == Some(review_get::OutputReplyState::Rejected) && review.reply_comment.is_some());
    assert_eq!(json!(review), *listed);
}

#[tokio::test]
async fn a_post_is_found_by_the_day_it_was_made_or_is_to_appear() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let (today, day) = (days_ago(&world, 0), days_ago(&world, -40));
    let post =
        json!({"location_ids": [1], "post": {"summary": "春のお知らせ", "scheduled_time": format!("{day}T00:00")}});
    let created = finished(&world, &owner, &owner.data("post_create", post).await).await["created"][0]["ids"].take();
    for (day, expected) in [(day, &created), (today, &created), (days_ago(&world, -39), &json!([]))] {
        let posts = owner.all_rows("post_list", json!({"since": day, "until": day}), "posts").await;
        assert_eq!(&json!(ints(&posts, "id")), expected, "{day}");
    }
}

#[tokio::test]
async fn raw_keeps_googles_ids_and_loses_credentials() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    assert!(owner.data("location_get", json!({"location_id": 1})).await.get("raw").is_none());
    assert_eq!(world.mappy.count("SELECT raw LIKE '%sandbox-credential%' FROM location_raw WHERE location_id = 1"), 1);

    let store = owner.data("location_get", json!({"location_id": 1, "include_raw": true})).await;
    assert_eq!(store["raw"]["metadata"]["cid"], "8802235673275682965");
    assert_eq!(store["raw"]["connection"]["clients"], json!([{"name": "mappy"}]));
    assert!(!store.to_string().contains("sandbox-credential"));

    let large = owner.call("location_get", json!({"location_id": 100, "include_raw": true})).await;
    assert!(!large.is_error && large.bytes > 850_000, "{} bytes", large.bytes);
}

#[tokio::test]
async fn text_messages_are_counted_and_their_numbers_hidden() {
    let world = World::start().await;
    let data = world.client("owner").await.ask::<sms_list::Input>(json!({"limit": 3})).await;
    let sent =
        raw::rows(&world, &format!("SELECT * FROM sms WHERE location_id <= 120 AND day >= '{}'", days_ago(&world, 29)));
    for (status, rows) in raw::grouped(&sent, |row| raw::text(&row["status"]).to_owned()) {
        assert_eq!(json!(data.totals)[status], rows.len());
    }
    let first = &data.messages[0];
    let number = raw::text(&sent.iter().find(|row| row["id"] == first.id).unwrap()["phone_number"]);
    assert_eq!(first.masked_number, format!("***-****-{}", &number[9..]));
}
