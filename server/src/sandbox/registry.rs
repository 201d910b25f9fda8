//! Which function serves which tool. A function's input type names its tool, so a registration cannot be mismatched.

use std::collections::HashMap;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::call::Call;
use super::refusal::{Answer, Refusal};
use super::writes::{Plan, batch};
use crate::contract::{ReadEndpoint, ToolId, WriteEndpoint};

type Serve<T> = Box<dyn Fn(&Call) -> Answer<T> + Send + Sync>;

/// Carries out a plan and gives the write's answer.
pub type Commit = fn(&Call, &Plan) -> Answer;

pub enum Handler {
    Read(Serve<Value>),
    Write { plan: Serve<Plan>, commit: Commit },
}

#[derive(Default)]
pub struct Registry(HashMap<ToolId, Handler>);

impl Registry {
    pub fn read<I: ReadEndpoint + DeserializeOwned + 'static>(mut self, read: fn(&Call, I) -> Answer) -> Self {
        self.0.insert(I::TOOL, Handler::Read(with_input(read)));
        self
    }

    pub fn write<I>(mut self, plan: fn(&Call, I) -> Answer<Plan>, commit: Commit) -> Self
    where
        I: WriteEndpoint + DeserializeOwned + 'static,
    {
        self.0.insert(I::TOOL, Handler::Write { plan: with_input(plan), commit });
        self
    }

    /// A write whose steps are queued for the worker.
    pub fn batch<I: WriteEndpoint + DeserializeOwned + 'static>(self, plan: fn(&Call, I) -> Answer<Plan>) -> Self {
        self.write(plan, batch::start)
    }

    pub fn get(&self, tool: ToolId) -> Option<&Handler> {
        self.0.get(&tool)
    }
}

fn with_input<I: DeserializeOwned + 'static, T: 'static>(serve: fn(&Call, I) -> Answer<T>) -> Serve<T> {
    Box::new(move |call| {
        let input = I::deserialize(&call.request.input).map_err(|error| Refusal::invalid("input", error))?;
        serve(call, input)
    })
}
