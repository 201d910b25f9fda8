//! Random sequences of calls, decisions, faults and outside edits, held to the plain rules in `oracle`.

mod chain;
mod oracle;
mod steps;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use mappy_mcp::contract::ScopeSet;
use serde_json::json;

use super::{with, writes};
use crate::harness::{Client, Fault, World, samples};
use oracle::{Oracle, Request};
use steps::{Key, Network, Step, Subject};

const SEQUENCES: usize = 24;
const CLIENTS: [&str; 2] = ["test-client", "test-other"];

struct Run<'a> {
    world: &'a World,
    subject: Subject,
    clients: Vec<Client>,
    oracle: Oracle,
    last: Option<Request>,
    delayed: VecDeque<oracle::Sent>,
    /// How often each outcome came, to show that the sequences reach them.
    outcomes: &'a mut BTreeMap<String, usize>,
}

impl Run<'_> {
    async fn take(&mut self, step: &Step) -> Result<(), String> {
        match *step {
            Step::Call { value, client, key, token, network } => {
                let approval = token.and_then(|back| self.oracle.approval(back));
                let (value, client) = approval.map_or((value, client), |index| self.oracle.asked(index));
                let key = match key {
                    Key::None => None,
                    Key::Fresh => Some(self.oracle.new_key(value)),
                    Key::Earlier => self.oracle.earlier_key(value),
                };
                self.call(Request { value, client, key, approval }, network).await?;
            }
            Step::Repeat(network) => {
                if let Some(request) = self.last.filter(|request| self.oracle.remembers(request)) {
                    self.call(request, network).await?;
                }
            }
            Step::Preview { value, client } => {
                let arguments = with(self.subject.arguments(value), "dry_run", true);
                let preview = self.clients[client].data(self.subject.tool(), arguments).await;
                self.oracle.shown(&preview, value, client);
            }
            Step::Decide(back, decision) => {
                if let Some(url) = self.oracle.approval(back).and_then(|index| self.oracle.decide(index, decision)) {
                    self.world.decide(&url, "owner", decision).await;
                }
            }
            Step::Reconnect(client) => {
                self.world.revoke(&self.clients[client]).await;
                self.clients[client] = connect(self.world, client).await;
                self.oracle.revoke(client);
            }
            Step::Wait(minutes) => {
                self.world.clock.advance(Duration::from_secs(minutes * 60));
                self.oracle.wait(minutes);
            }
            Step::Edit(value) => {
                self.subject.set(self.world, value);
                self.oracle.edit(value);
            }
            Step::DeliverLate => {
                if let Some(sent) = self.delayed.pop_front() {
                    let before = writes(self.world);
                    self.world.mappy.deliver_late().await;
                    self.oracle.arrived(&sent, writes(self.world) - before)?;
                }
            }
        }
        self.oracle.check_data(self.subject.get(self.world))
    }

    async fn call(&mut self, request: Request, network: Network) -> Result<(), String> {
        let mut arguments = self.subject.arguments(request.value);
        arguments["idempotency_key"] = json!(request.key.map(|key| format!("key-{key}")));
        if let Some(index) = request.approval {
            arguments["confirm_token"] = self.oracle.token(index);
        }
        let mappy = &self.world.mappy;
        match network {
            Network::Sound => {}
            Network::LosesRequest => mappy.next_write(Fault::answer(503, "")),
            Network::LosesAnswer => mappy.next_write(Fault::CommitThenDrop),
            Network::Delays => mappy.next_write(Fault::Delay),
            Network::CannotSettle => mappy.always("/settle", Fault::answer(502, "")),
        }
        let writes_before = writes(self.world);
        let sent = self.oracle.send(request);
        let called = self.clients[request.client].call(self.subject.tool(), arguments).await;
        mappy.recover();

        let is_replay = called.body["meta"]["replayed"] == true;
        *self.outcomes.entry(if is_replay { "replayed" } else { called.code() }.to_owned()).or_default() += 1;
        self.oracle.arrived(&sent, writes(self.world) - writes_before)?;
        self.oracle.answered(&sent, called.code(), is_replay, network == Network::Sound)?;
        self.oracle.shown(&called.body["details"], request.value, request.client);
        if mappy.delayed() > self.delayed.len() {
            self.delayed.push_back(sent);
        }
        self.last = Some(request);
        Ok(())
    }
}

async fn connect(world: &World, client: usize) -> Client {
    world.client_with("owner", ScopeSet::all(), CLIENTS[client]).await
}

async fn check(subject: Subject, expected_outcomes: &[&str]) {
    let world = World::builder().without_worker().start().await;
    let (mut outcomes, mut failures) = (BTreeMap::new(), Vec::new());
    for steps in samples(steps::sequence(subject), SEQUENCES) {
        let clients = vec![connect(&world, 0).await, connect(&world, 1).await];
        let (oracle, delayed) = (Oracle::new(subject), VecDeque::new());
        let mut run = Run { world: &world, subject, clients, oracle, last: None, delayed, outcomes: &mut outcomes };
        for (index, step) in steps.iter().enumerate() {
            if let Err(broken) = run.take(step).await {
                failures.push((index, format!("{broken}, at the end of {:?}", &steps[..=index])));
                break;
            }
        }
        // The store forgets, and what is still delayed has expired.
        world.clock.advance(Duration::from_secs(25 * 3_600));
        for _ in run.delayed {
            world.mappy.deliver_late().await;
        }
    }
    failures.sort();
    assert!(
        failures.is_empty(),
        "{} sequences failed:\n{}",
        failures.len(),
        Vec::from_iter(failures.into_iter().map(|it| it.1)).join("\n")
    );
    for outcome in ["OK", "replayed", "OUTCOME_UNKNOWN"].iter().chain(expected_outcomes) {
        assert!(outcomes.contains_key(*outcome), "no sequence reached {outcome}: {outcomes:?}");
    }
}

const REFUSED_TOKENS: [&str; 4] = ["APPROVAL_PENDING", "APPROVAL_DECLINED", "INVALID_CONFIRM_TOKEN", "PREVIEW_STALE"];

#[tokio::test]
async fn a_value_that_needs_no_approval() {
    check(Subject::Description, &[]).await;
}

#[tokio::test]
async fn a_value_that_needs_approval() {
    check(Subject::Phone, &REFUSED_TOKENS).await;
}

#[tokio::test]
async fn a_creation_that_needs_no_approval() {
    check(Subject::Template, &[]).await;
}

#[tokio::test]
async fn a_creation_that_needs_approval() {
    check(Subject::WidePost, &REFUSED_TOKENS[..3]).await;
}
