//! The approval page: what it shows, what its buttons do, and what it says afterwards.

mod deciding;
mod endings;
mod showing;
mod size;

use serde_json::{Value, json};

use crate::harness::{Client, Response, World, eventually};
use crate::oauth::browser::{Browser, find_all, form, text};

/// A request that waits for approval, with its page open in its person's browser.
struct Asked<'a> {
    url: String,
    /// The arguments with which the model asks for the result.
    token: Value,
    browser: Browser<'a>,
    page: Response,
}

async fn ask<'a>(world: &'a World, client: &Client, tool: &str, arguments: Value) -> Asked<'a> {
    ask_as(world, "owner", client, tool, arguments).await
}

async fn ask_as<'a>(world: &'a World, login: &'a str, client: &Client, tool: &str, mut arguments: Value) -> Asked<'a> {
    arguments["dry_run"] = true.into();
    let preview = client.data(tool, arguments).await;
    let url = preview["approval_url"].as_str().unwrap_or_else(|| panic!("no approval: {preview}")).to_owned();
    let mut browser = Browser::new(world, login);
    let page = browser.open(&url).await;
    Asked { url, token: json!({"confirm_token": preview["confirm_token"]}), browser, page }
}

impl Asked<'_> {
    /// Presses a button of the page as it was first opened, and returns the page that comes next.
    async fn press(&mut self, decision: &str) -> Response {
        self.press_without(decision, &[]).await
    }

    /// As `press`, with some boxes unticked, such as `g=0` for the first group and `i=0.2` for its third item.
    async fn press_without(&mut self, decision: &str, unticked: &[&str]) -> Response {
        let (action, fields) = form(&self.page);
        let (dropped, kept): (Vec<_>, Vec<_>) = fields
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
            .partition(|(name, value)| unticked.contains(&&*format!("{name}={value}")));
        assert_eq!(dropped.len(), unticked.len(), "the page has these boxes: {fields:?}");
        let answer = self.browser.post(&action, &[&kept[..], &[("decision", decision)]].concat()).await;
        if answer.status == 303 { self.browser.open(answer.header("location")).await } else { answer }
    }

    async fn reopen(&mut self) -> Response {
        self.browser.open(&self.url).await
    }

    /// The page once the batch has ended.
    async fn finished(&mut self) -> Response {
        eventually("the batch to end", async || Some(self.reopen().await).filter(|page| ending(page) != "running"))
            .await
    }
}

fn ending(page: &Response) -> String {
    find_all(page, r#"<section [^>]*data-ending="(\w+)""#).concat()
}

#[track_caller]
fn assert_shows(page: &Response, phrases: &[&str]) {
    let said = text(page);
    for phrase in phrases {
        assert!(page.status == 200 && said.contains(phrase), "{} without {phrase:?}: {said}", page.status);
    }
}

fn post(summary: &str) -> Value {
    json!({"location_ids": [1, 2, 3, 4, 5], "post": {"summary": summary}})
}

fn new_phone(location_id: i64) -> Value {
    json!({"location_id": location_id, "changes": {"phone_numbers": ["03-0000-1111"]}})
}

fn column<T: rusqlite::types::FromSql>(world: &World, sql: &str) -> Vec<T> {
    world.mappy.db().prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

/// The stores that have a post with this text.
fn posted(world: &World, summary: &str) -> Vec<i64> {
    column(world, &format!("SELECT location_id FROM posts WHERE summary = '{summary}' ORDER BY 1"))
}

/// A reply to each of the first reviews that meet the condition, at the owner's stores that Google does not refuse.
fn replies(world: &World, condition: &str, limit: usize) -> Vec<Value> {
    let stores = "location_id <= 120 AND location_id NOT IN (37, 74, 111)";
    let ids = column::<i64>(world, &format!("SELECT id FROM reviews WHERE {stores} AND {condition} LIMIT {limit}"));
    ids.into_iter()
        .map(|id| json!({"review_id": id, "reply": format!("ご来店ありがとうございました ({id})")}))
        .collect()
}
