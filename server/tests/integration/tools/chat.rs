//! One conversation between a person and a model, which may make only so many calls.

use std::cell::Cell;
use std::time::Duration;

use mappy_mcp::contract::Endpoint;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{list, login_of};
use crate::harness::{Called, Client, World};

pub const MAX_RESULT_BYTES: usize = 64 << 10;

pub struct Chat<'a> {
    pub world: &'a World,
    pub client: Client,
    max_calls: u32,
    calls: Cell<u32>,
    bytes: Cell<usize>,
    approvals: Cell<u32>,
}

impl<'a> Chat<'a> {
    pub async fn new(world: &'a World, login: &str, max_calls: u32) -> Self {
        let client = world.client(login).await;
        Self { world, client, max_calls, calls: Cell::new(0), bytes: Cell::new(0), approvals: Cell::new(0) }
    }

    async fn attempt(&self, tool: &str, arguments: Value) -> Called {
        self.calls.update(|calls| calls + 1);
        assert!(self.calls.get() <= self.max_calls, "the job takes too many calls");
        let called = self.client.call(tool, arguments).await;
        assert!(called.bytes <= MAX_RESULT_BYTES, "{tool} gave {} bytes", called.bytes);
        self.bytes.update(|bytes| bytes + called.bytes);
        called
    }

    pub async fn call(&self, tool: &str, arguments: Value) -> Value {
        let called = self.attempt(tool, arguments).await;
        assert!(!called.is_error, "{tool} failed: {}", called.body);
        called.body
    }

    pub async fn data(&self, tool: &str, arguments: Value) -> Value {
        self.call(tool, arguments).await["data"].take()
    }

    pub async fn ask<I: Endpoint<Answer: DeserializeOwned>>(&self, arguments: Value) -> I::Answer {
        serde_json::from_value(self.data(I::TOOL.tool().wire_name, arguments).await).unwrap()
    }

    /// Turns pages until it has this many rows.
    pub async fn rows(&self, tool: &str, mut arguments: Value, name: &str, count: usize) -> Vec<Value> {
        let mut rows = Vec::new();
        while rows.len() < count {
            let page = self.call(tool, arguments.clone()).await;
            rows.extend_from_slice(list(&page["data"][name]));
            arguments["cursor"] = page["meta"]["next_cursor"].clone();
        }
        assert_eq!(rows.len(), count);
        rows
    }

    /// Turns pages to the end.
    pub async fn all_rows(&self, tool: &str, mut arguments: Value, name: &str) -> Vec<Value> {
        let mut rows = Vec::new();
        loop {
            let page = self.call(tool, arguments.clone()).await;
            rows.extend_from_slice(list(&page["data"][name]));
            arguments["cursor"] = page["meta"]["next_cursor"].clone();
            if arguments["cursor"].is_null() {
                return rows;
            }
        }
    }

    /// The person approves on the page, which runs the write. Returns the arguments that fetch its result.
    pub async fn approve(&self, preview: &Value) -> Value {
        self.world.approve(&preview["approval_url"], login_of(&self.client)).await;
        self.approvals.update(|approvals| approvals + 1);
        json!({"confirm_token": preview["confirm_token"]})
    }

    /// Asks for a write, has it approved if it must be, and waits for its batch to end. Returns the batch's status.
    pub async fn write(&self, tool: &str, arguments: Value) -> Value {
        let mut called = self.attempt(tool, arguments).await;
        let mut batch = match called.code() {
            "OK" => called.body["data"].take(),
            "CONFIRMATION_REQUIRED" => self.data(tool, self.approve(&called.body["details"]).await).await,
            _ => panic!("{tool} failed: {}", called.body),
        };
        loop {
            // A model takes longer than this between two calls.
            self.world.clock.advance(Duration::from_secs(1));
            batch = self.data("batch_status", json!({"batch_id": batch["batch_id"], "wait_seconds": 25})).await;
            if batch["completed_at"].is_string() {
                println!(
                    "{tool}: {} calls, {} approvals, {} bytes",
                    self.calls.get(),
                    self.approvals.get(),
                    self.bytes.get()
                );
                return batch;
            }
        }
    }

    #[track_caller]
    pub fn assert_read_at_most(&self, bytes: usize) {
        assert!(self.bytes.get() <= bytes, "the answers take {} bytes", self.bytes.get());
    }

    #[track_caller]
    pub fn assert_approvals(&self, count: u32) {
        assert_eq!(self.approvals.get(), count);
    }
}
