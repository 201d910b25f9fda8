//! Previews and executes a write at the package's own routes, as the server does.

use mappy_mcp::contract::TOOLS;
use serde_json::{Value, json};

use super::site::{Laravel, OWNER, Site, operation};
use crate::harness::Response;

/// A write as one principal previewed it. Its items are all ticked, until a test removes some.
pub struct Previewed {
    subject: &'static str,
    path: String,
    input: Value,
    pub preview: Value,
}

pub async fn start() -> (Site, Laravel) {
    let site = Site::start().await;
    let laravel = site.laravel("example").await;
    (site, laravel)
}

pub fn path_of(tool: &str, input: &Value) -> String {
    let path = TOOLS.iter().find(|it| it.name == tool).unwrap().path.to_owned();
    let fields = input.as_object().unwrap().iter();
    fields.fold(path, |path, (name, value)| path.replace(&format!("{{{name}}}"), value.to_string().trim_matches('"')))
}

pub fn post(locations: &[i64], summary: &str) -> Value {
    json!({"location_ids": locations, "post": {"summary": summary, "topic_type": "STANDARD"}})
}

/// One field of each row, by JSON pointer.
pub fn column(rows: &Value, pointer: &str) -> Value {
    let rows = rows.as_array().unwrap_or_else(|| panic!("{rows} is no list")).iter();
    rows.map(|row| row.pointer(pointer).cloned().unwrap_or_default()).collect()
}

fn data(mut response: Response) -> Value {
    assert_eq!(response.status, 200, "{}", response.text);
    response.json["data"].take()
}

impl Laravel {
    pub async fn try_preview(&self, subject: &str, tool: &str, input: Value) -> Response {
        self.send(subject, &format!("{}/preview", path_of(tool, &input)), Some(json!({"input": input}))).await
    }

    /// Executes a write that nobody was asked to approve.
    pub async fn try_write(&self, subject: &str, tool: &str, input: Value) -> Response {
        self.send(subject, &path_of(tool, &input), Some(operation(input))).await
    }

    pub async fn preview_as(&self, subject: &'static str, tool: &str, input: Value) -> Previewed {
        let preview = data(self.try_preview(subject, tool, input.clone()).await);
        Previewed { subject, path: path_of(tool, &input), input, preview }
    }

    pub async fn preview(&self, tool: &str, input: Value) -> Previewed {
        self.preview_as(OWNER, tool, input).await
    }

    pub async fn try_approve(&self, write: &Previewed) -> (Value, Response) {
        let mut body = operation(write.input.clone());
        let items = write.preview["items"].as_array().unwrap().iter();
        body["items"] =
            items.map(|it| json!({"key": it["key"], "state": it["state"], "location_id": it["location_id"]})).collect();
        (body["operation_id"].clone(), self.send(write.subject, &write.path, Some(body)).await)
    }

    /// Gives the operation's id, which is its batch's too.
    pub async fn approve(&self, write: &Previewed) -> Value {
        let (id, response) = self.try_approve(write).await;
        data(response);
        id
    }

    pub async fn queue(&self, tool: &str, input: Value) -> Value {
        self.approve(&self.preview(tool, input).await).await
    }

    /// Previews, approves and sends a write of the owner's.
    pub async fn run(&self, site: &Site, tool: &str, input: Value) -> Value {
        let id = self.queue(tool, input).await;
        site.work("example").await;
        id
    }

    /// The answer of a synchronous write.
    pub async fn answer(&self, tool: &str, input: Value) -> Value {
        data(self.try_approve(&self.preview(tool, input).await).await.1)
    }
}

impl Previewed {
    pub fn items(&self, pointer: &str) -> Value {
        column(&self.preview["items"], pointer)
    }

    pub fn untick(mut self, index: usize) -> Self {
        self.preview["items"].as_array_mut().unwrap().remove(index);
        self
    }
}

impl Site {
    /// Each post's location and text.
    pub async fn posts(&self) -> Vec<String> {
        self.sql("select concat(location_id, ' ', json_value(content, '$.summary')) from mappy_gbp_posts order by 1")
            .await
    }

    /// A location's special hours, as `date open close` or `date closed`.
    pub async fn holidays(&self, location: i64) -> Vec<String> {
        let stored = self.sql(&format!("select special_hours from mappy_gbp_locations where id = {location}")).await;
        let say = |row: &Value| match (row["date"].as_str().unwrap(), row["open"].as_str(), row["close"].as_str()) {
            (date, Some(open), Some(close)) => format!("{date} {open} {close}"),
            (date, ..) => format!("{date} closed"),
        };
        serde_json::from_str::<Vec<Value>>(&stored[0]).unwrap().iter().map(say).collect()
    }

    /// Has Google refuse every write to the location itself, its posts and its photos.
    pub async fn refuse(&self, location: i64) {
        self.sql(&format!("insert refused_by_google select name from mappy_gbp_locations where id = {location}")).await;
    }
}
