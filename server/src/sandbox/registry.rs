//! Which function serves which tool. A function's input type names its tool, and so the type that it must return.

use std::collections::HashMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::call::Call;
use super::refusal::{Answer, Refusal};
use super::writes::batch::{self, Batch};
use super::writes::{Commit, Plan};
use crate::contract::{Endpoint, ReadEndpoint, ToolId, WriteEndpoint};

type Serve<T> = Box<dyn Fn(&Call) -> Answer<T> + Send + Sync>;
type Planner<I> = fn(&Call, I) -> Answer<Plan>;

pub trait Served: Endpoint<Answer: Serialize + 'static> + DeserializeOwned + 'static {}
impl<I: Endpoint<Answer: Serialize + 'static> + DeserializeOwned + 'static> Served for I {}

pub enum Handler {
    Read(Serve<Value>),
    Write { plan: Serve<Plan>, commit: Commit },
}

#[derive(Default)]
pub struct Registry(HashMap<ToolId, Handler>);

impl Registry {
    pub fn read<I: ReadEndpoint + Served>(mut self, read: fn(&Call, I) -> Answer<I::Answer>) -> Self {
        self.0.insert(I::TOOL, Handler::Read(Box::new(move |call| Ok(json!(read(call, input(call)?)?)))));
        self
    }

    pub fn write<I: WriteEndpoint + Served>(
        mut self,
        plan: Planner<I>,
        commit: fn(&Call, &Plan) -> Answer<I::Answer>,
    ) -> Self {
        let commit: Commit = Box::new(move |call, plan| Ok(json!(commit(call, plan)?)));
        self.0.insert(I::TOOL, Handler::Write { plan: Box::new(move |call| plan(call, input(call)?)), commit });
        self
    }

    /// A write whose steps are queued for the worker.
    pub fn batch<I: WriteEndpoint<Answer = Batch> + Served>(self, plan: Planner<I>) -> Self {
        self.write(plan, batch::start)
    }

    pub fn get(&self, tool: ToolId) -> Option<&Handler> {
        self.0.get(&tool)
    }
}

fn input<I: Served>(call: &Call) -> Answer<I> {
    I::deserialize(&call.request.input).map_err(|error| Refusal::invalid("input", error))
}
