//! Questions about a whole chain, or all of an agency's clients, each within its number of calls under the default
//! limits. The person knows no ids.

use serde_json::{Value, json};

use super::chat::Chat;
use super::checks::assert_findings;
use super::metrics::assert_row;
use super::raw::{self, text};
use super::{REFUSED, accepted_by_google, chain_stores, days_ago, failures, int, ints, list, month, with, written};
use crate::harness::World;

const CLIENTS_STORES: &str = "SELECT location_id FROM user_locations WHERE user_id > 100 ORDER BY 1";

async fn start() -> World {
    World::builder().default_limits().start().await
}

async fn store_named(chat: &Chat<'_>, name: &str) -> i64 {
    int(&chat.data("location_list", json!({"q": name})).await["locations"][0]["id"])
}

fn last_month(world: &World) -> Value {
    json!({"since": month(world, 1).0, "until": month(world, 1).1})
}

fn review_ids(world: &World, condition: &str) -> Vec<i64> {
    raw::ids(world, &format!("SELECT id FROM reviews WHERE {condition} ORDER BY created_at DESC, id DESC"))
}

#[tokio::test]
async fn last_month_at_one_store_is_summed_up() {
    let world = start().await;
    let chat = Chat::new(&world, "owner", 4).await;
    let asked = with(&last_month(&world), json!({"location_id": store_named(&chat, "渋谷").await}));
    let table = chat.data("location_metrics", asked.clone()).await;
    assert_eq!(ints(list(&table["rows"]), "location_id"), [1]);
    assert_row(&world, &table["rows"][0], &[1], month(&world, 1), month(&world, 2));
    assert_eq!(chat.data("review_list", asked).await["total"], table["rows"][0]["reviews"]);
}

#[tokio::test]
async fn ninety_days_of_low_reviews_are_read() {
    let world = start().await;
    let chat = Chat::new(&world, "owner", 4).await;
    let since = days_ago(&world, 89);
    let reviews = chat
        .all_rows(
            "review_list",
            json!({"since": since, "max_rating": 2, "fields": ["comment"], "limit": 100}),
            "reviews",
        )
        .await;
    let sql = format!(
        "SELECT comment FROM reviews WHERE location_id <= 120 AND rating <= 2 AND day >= '{since}' ORDER BY created_at DESC, id DESC"
    );
    let comments = |rows: &[Value]| Vec::from_iter(rows.iter().map(|row| row["comment"].clone()));
    assert!(reviews.len() > 200 && comments(&reviews) == comments(&raw::rows(&world, &sql)));
    chat.assert_read_at_most(50_000);
}

#[tokio::test]
async fn gaps_and_old_content_are_found() {
    let world = start().await;
    let chat = Chat::new(&world, "owner", 2).await;
    let checks = ["no_phone", "no_website", "no_description", "no_photo", "old_photos", "old_posts"];
    let findings = chat.all_rows("location_check", json!({"checks": checks, "limit": 100}), "findings").await;
    assert_findings(&world, &findings, &chain_stores(), &checks);
}

#[tokio::test]
async fn a_store_is_closed_for_a_refit() {
    let world = start().await;
    let chat = Chat::new(&world, "owner", 3).await;
    let asked =
        json!({"location_id": store_named(&chat, "新宿").await, "changes": {"open_status": "CLOSED_TEMPORARILY"}});
    let preview = chat.data("location_update", with(&asked, json!({"dry_run": true}))).await;
    let done = chat.data("location_update", chat.approve(&preview).await).await;
    assert_eq!(done["changes"], json!([{"field": "open_status", "before": "OPEN", "after": "CLOSED_TEMPORARILY"}]));
    assert_eq!(
        raw::rows(&world, "SELECT * FROM open_statuses"),
        [json!({"location_id": 2, "status": "CLOSED_TEMPORARILY"})]
    );
}

#[tokio::test]
async fn parking_and_cards_are_set_everywhere() {
    let world = start().await;
    let chat = Chat::new(&world, "owner", 4).await;
    let options = chat.data("attribute_list", json!({})).await["attributes"].take();
    let yes =
        |name: &str| json!({"id": list(&options).iter().find(|it| it["name"] == name).unwrap()["id"], "value": "YES"});
    let is_set = format!(
        "attribute_id IN ('has_parking_lot_free', 'pay_credit_card') AND location_id <= 120 AND location_id NOT IN ({})",
        REFUSED.map(|store| store.to_string()).join(",")
    );
    let others = || raw::rows(&world, &format!("SELECT * FROM location_attributes WHERE NOT ({is_set})"));
    let before = others();
    let changes = json!({"attributes": [yes("無料駐車場"), yes("クレジットカード")]});
    let ended = chat.write("location_update_many", json!({"locations": {"all": true}, "changes": changes})).await;
    chat.assert_approvals(1);
    assert_eq!(failures(&ended, "location_id"), json!(REFUSED.map(|store| json!([store, "GBP_PERMISSION_DENIED"]))));
    let sql = format!(
        "SELECT location_id FROM location_attributes WHERE {is_set} AND value = 'YES' GROUP BY 1 HAVING count(*) = 2"
    );
    assert_eq!(raw::ids(&world, &sql), accepted_by_google());
    assert_eq!(others(), before);
}

#[tokio::test]
async fn googles_own_edits_are_listed() {
    let world = start().await;
    let chat = Chat::new(&world, "owner", 1).await;
    let findings = chat.all_rows("location_check", json!({"checks": ["google_edits"]}), "findings").await;
    assert_findings(&world, &findings, &chain_stores(), &["google_edits"]);
    for edit in
        raw::rows(&world, "SELECT location_id, value ->> '$' AS shown FROM google_edits WHERE location_id <= 120")
    {
        let fact = &raw::by_store(&findings)[&int(&edit["location_id"])][0]["fact"];
        assert!(text(fact).contains(text(&edit["shown"])), "{fact}");
    }
}

#[tokio::test]
async fn scheduled_posts_are_listed() {
    let world = start().await;
    let post = json!({"summary": "来月のお知らせです。", "scheduled_time": format!("{}T09:00", days_ago(&world, -20))});
    written(&world, &world.client("owner").await, "post_create", json!({"locations": {"all": true}, "post": post}))
        .await;
    let chat = Chat::new(&world, "owner", 2).await;
    let posts = chat.all_rows("post_list", json!({"state": "SCHEDULED", "limit": 100}), "posts").await;
    let sql = "SELECT id FROM posts WHERE state = 'SCHEDULED' AND location_id <= 120 ORDER BY created_at DESC, id DESC";
    assert!(posts.len() >= 117 && ints(&posts, "id") == raw::ids(&world, sql));
}

#[tokio::test]
async fn an_agency_learns_which_clients_need_it() {
    let world = start().await;
    let chat = Chat::new(&world, "agency", 2).await;
    let findings = chat.all_rows("location_check", json!({"all_accounts": true, "limit": 100}), "findings").await;
    assert_findings(&world, &findings, &raw::ids(&world, CLIENTS_STORES), &[]);
    let owners =
        raw::rows(&world, "SELECT l.id AS location_id, u.id, name FROM locations l JOIN users u ON u.id = tenant_id");
    for row in findings {
        assert!(
            owners
                .contains(&json!({"location_id": row["location_id"], "id": row["user_id"], "name": row["user_name"]}))
        );
    }
}

#[tokio::test]
async fn an_agency_compares_all_its_clients() {
    let world = start().await;
    let chat = Chat::new(&world, "agency", 1).await;
    let asked = with(&last_month(&world), json!({"by": "account", "all_accounts": true}));
    let rows = chat.all_rows("location_metrics", asked, "rows").await;
    assert_eq!(ints(&rows, "user_id"), Vec::from_iter(101..=140));
    for row in rows {
        let stores = raw::ids(&world, &format!("SELECT id FROM locations WHERE tenant_id = {}", row["user_id"]));
        assert_row(&world, &row, &stores, month(&world, 1), month(&world, 2));
    }
}

#[tokio::test]
async fn a_store_reads_its_weeks_low_reviews_and_survey_answers() {
    let world = start().await;
    let (since, today) = (days_ago(&world, 6), days_ago(&world, 0));
    // Only a question of the kind `rating` counts, whatever a customer writes in another.
    let answer = |stars: u8, text: &str| json!([{"question_id": 1, "value": stars.to_string()}, {"question_id": 2, "value": text}]);
    let sql = format!(
        "INSERT INTO questionnaire_answers (questionnaire_id, location_id, responses, day, answered_at)
           VALUES (1, 3, '{}', '{today}', unixepoch()), (1, 3, '{}', '{today}', unixepoch());
         UPDATE reviews SET day = '{today}', created_at = unixepoch() - 1 WHERE id = 1",
        answer(1, "5"),
        answer(5, "1")
    );
    raw::edit(&world, &sql);
    let chat = Chat::new(&world, "store", 3).await;
    let asked = json!({"since": since, "max_rating": 2});
    let own = format!("location_id IN (1, 3, 4) AND day >= '{since}'");
    let reviews = chat.all_rows("review_list", asked.clone(), "reviews").await;
    assert!(!reviews.is_empty() && ints(&reviews, "id") == review_ids(&world, &format!("{own} AND rating <= 2")));

    let open = chat.data("questionnaire_list", json!({"status": "open"})).await;
    let asked = with(&asked, json!({"questionnaire_id": open["questionnaires"][0]["id"]}));
    let answers = chat.all_rows("questionnaire_answers", asked, "answers").await;
    let sql = format!(
        "SELECT id FROM questionnaire_answers WHERE {own} AND responses ->> '$[0].value' IN ('1', '2') ORDER BY answered_at DESC, id DESC"
    );
    assert!(!answers.is_empty() && ints(&answers, "id") == raw::ids(&world, &sql));
}

#[tokio::test]
async fn reviews_are_found_by_their_words_and_their_replys_state() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    for (filter, condition) in [
        (json!({"q": "すたっふ　私語"}), "comment LIKE '%スタッフ%' AND comment LIKE '%私語%'"),
        (json!({"reply_state": "REJECTED"}), "reply_state = 'REJECTED'"),
    ] {
        let asked = with(&filter, json!({"allow_long_range": true, "limit": 100}));
        let found = ints(&owner.all_rows("review_list", asked, "reviews").await, "id");
        assert!(
            !found.is_empty() && found == review_ids(&world, &format!("location_id <= 120 AND {condition}")),
            "{filter}"
        );
    }
}

#[tokio::test]
async fn the_list_of_stores_gives_contacts_and_hours_when_asked() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let fields = ["id", "phone_numbers", "website_uri", "description", "regular_hours"];
    let mut stores = raw::rows(&world, &format!("SELECT {} FROM locations WHERE id <= 120", fields.join(", ")));
    for store in &mut stores {
        for field in ["phone_numbers", "regular_hours"] {
            store[field] = serde_json::from_str(text(&store[field])).unwrap();
        }
        store.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    }
    assert_eq!(owner.all_rows("location_list", json!({"fields": fields}), "locations").await, stores);
    assert_eq!(owner.data("location_list", json!({})).await["locations"][0].get("phone_numbers"), None);
}
