//! What the backend is given: the Laravel code and the OpenAPI document. `cargo xtask e2e laravel` runs both.

use mappy_mcp_codegen::emit::{laravel, openapi};
use serde_json::json;

use crate::*;

fn php(draft: &Draft, name: &str) -> String {
    let path = format!("{}/{name}.php", laravel::FOLDER);
    laravel::emit(&draft.catalog()).into_iter().find(|file| file.path == path).unwrap().text
}

#[test]
fn the_catalogs_words_stay_text_in_php() {
    let draft = edit(LIST, "en: Lists books.", r#"en: "Lists */ exit; /* books.""#).edit(
        LIST,
        "maxLength: 40,",
        r#"pattern: "^O'\\w\n$","#,
    );
    let input = php(&draft, "Inputs/BookList");
    assert!(input.contains(r" * Lists *\/ exit; /* books."), "{input}");
    assert!(input.contains(r#"Check::matches('^O\'\\w' . "\n" . '$')"#), "{input}");
}

#[test]
fn a_fixed_route_comes_before_one_that_would_swallow_it() {
    let routes = php(&edit(LIST, "GET /books", "GET /books/new"), "routes");
    assert!(routes.find("'/books/new'").unwrap() < routes.find("'/books/{").unwrap(), "{routes}");
}

#[test]
fn openapi_describes_a_query_as_php_reads_it() {
    let fields = "    lent: {type: boolean, description: {ja: 貸出中, en: On loan}}
    ids: {type: array, minItems: 1, items: {type: integer}, description: {ja: 番号, en: Ids}}
    author:";
    let catalog = edit(LIST, "    author:", fields).catalog();
    let document = openapi::document(&catalog);
    let parameters = document["paths"][format!("{}/books", catalog.backend_prefix)]["get"]["parameters"].as_array();
    let named = |name: &str| parameters.unwrap().iter().find(|parameter| parameter["name"] == name);
    assert_eq!(named("lent").unwrap()["schema"], json!({"type": "integer", "enum": [0, 1]}));
    assert_eq!(named("ids[]").unwrap()["schema"]["type"], "array");
    assert_eq!(named("since").unwrap()["required"], true, "the server fills in the period");
    assert_eq!(named("all_time"), None, "the server keeps what lifts a limit");
}
