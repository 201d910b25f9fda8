//! Search finds a text however the query or the text itself is written.

use serde_json::{Value, json};

use super::with;
use crate::harness::World;

#[tokio::test]
async fn the_demos_stores_are_found_as_people_type_them() {
    let world = World::start().await;
    let owner = world.client("owner").await;
    let cases = [
        (json!({"q": "ﾅﾝﾊﾞ"}), "なんば店"),
        (json!({"q": "ナンハ゛"}), "なんば店"),
        (json!({"q": "渋谷　"}), "渋谷店"),
        (json!({"q": "渋谷　店"}), "渋谷店"),
        (json!({"store_code": "ｓｈｉｂｕｙａ００１"}), "渋谷店"),
    ];
    for (arguments, title) in cases {
        let found = owner.all_rows("location.list", arguments.clone(), "locations").await;
        assert_eq!(found.iter().map(|row| &row["title"]).collect::<Vec<_>>(), [title], "{arguments}");
    }
}

#[tokio::test]
async fn every_search_field_folds_both_sides() {
    let world = World::start().await;
    let stored = "ｽｰﾊﾟｰ　葛\u{e0100}飾 ＡＢ－１";
    let renames = format!(
        "UPDATE locations SET title = '{stored}', store_code = '{stored}' WHERE id = 1;
         UPDATE groups SET name = '{stored}' WHERE id = 1;
         UPDATE users SET name = '{stored}' WHERE id = 101;
         UPDATE keywords SET keyword = '{stored}' WHERE id = (SELECT min(id) FROM keywords WHERE location_id = 1);
         INSERT INTO reply_templates (tenant_id, name, body) VALUES (1, 'お礼', '{stored}')"
    );
    world.mappy.db().execute_batch(&renames).unwrap();
    let (owner, agency) = (world.client("owner").await, world.client("agency").await);
    let today = world.app().today();
    let month = json!({"location_id": 1, "since": today - jiff::Span::new().days(30), "until": today});
    let fields = [
        (&owner, "location.list", json!({}), "q", "locations", "title"),
        (&owner, "location.list", json!({}), "store_code", "locations", "store_code"),
        (&owner, "group.list", json!({}), "q", "groups", "name"),
        (&agency, "user.list", json!({}), "q", "users", "name"),
        (&owner, "keyword.list", json!({}), "q", "keywords", "keyword"),
        (&owner, "ranking.list", month, "keyword", "rankings", "keyword"),
        (&owner, "review.template.list", json!({}), "q", "templates", "body"),
    ];
    for (client, tool, arguments, field, rows, column) in fields {
        let queries = [
            (stored, true),
            ("すーぱー葛飾ab-1", true),
            ("ab−1　スーパー", field == "q"),
            ("スーバー 葛飾 AB-1", false),
        ];
        for (query, is_found) in queries {
            let found = client.all_rows(tool, with(&arguments, json!({field: query})), rows).await;
            let mut found: Vec<&Value> = found.iter().map(|row| &row[column]).collect();
            found.dedup();
            assert_eq!(found, if is_found { vec![stored] } else { vec![] }, "{tool} {field} {query}");
        }
    }
}
