//! What is written, and the steps that a sequence is made of.

use mappy_mcp::safety::approval::Verdict;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::harness::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Description,
    Phone,
    Template,
    WidePost,
}

/// Calls write the first two. Only an outside edit sets the third.
const PHONES: [&str; 3] = ["03-5555-0000", "03-5555-0001", "03-5555-0002"];
const TEXTS: [&str; 3] = ["春のご案内", "夏のご案内", "秋のご案内"];

impl Subject {
    pub fn creates(self) -> bool {
        matches!(self, Self::Template | Self::WidePost)
    }

    pub fn needs_approval(self) -> bool {
        matches!(self, Self::Phone | Self::WidePost)
    }

    pub fn tool(self) -> &'static str {
        match self {
            Self::Description | Self::Phone => "location.update",
            Self::Template => "review.template.create",
            Self::WidePost => "post.create",
        }
    }

    pub fn arguments(self, value: usize) -> Value {
        match self {
            Self::Description => json!({"location_id": 1, "changes": {"description": TEXTS[value]}}),
            Self::Phone => json!({"location_id": 1, "changes": {"phone_numbers": [PHONES[value]]}}),
            Self::Template => json!({"name": TEXTS[value], "body": "本文"}),
            Self::WidePost => json!({"location_ids": [1, 2, 3, 4, 5], "post": {"summary": TEXTS[value]}}),
        }
    }

    /// As Mappy's own screens would.
    pub fn set(self, world: &World, value: usize) {
        let sql = "UPDATE locations SET description = ?, phone_numbers = json_array(?) WHERE id = 1";
        world.mappy.db().execute(sql, [TEXTS[value], PHONES[value]]).unwrap();
    }

    /// The value in the raw rows. A creation has none.
    pub fn get(self, world: &World) -> Option<usize> {
        let (column, values) = match self {
            Self::Description => ("description", TEXTS),
            Self::Phone => ("phone_numbers ->> 0", PHONES),
            _ => return None,
        };
        let sql = format!("SELECT {column} FROM locations WHERE id = 1");
        let stored: String = world.mappy.db().query_row(&sql, [], |row| row.get(0)).unwrap();
        Some(values.iter().position(|value| *value == stored).unwrap())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Key {
    None,
    Fresh,
    /// The first that this value was sent with.
    Earlier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Network {
    Sound,
    LosesRequest,
    LosesAnswer,
    Delays,
    CannotSettle,
}

/// An approval is named by how many newer ones there are.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    Call {
        value: usize,
        client: usize,
        key: Key,
        token: Option<usize>,
        network: Network,
    },
    Repeat(Network),
    Preview {
        value: usize,
        client: usize,
    },
    Decide(usize, Verdict),
    /// The person revokes a client, and connects it again.
    Reconnect(usize),
    Wait(u64),
    Edit(usize),
    DeliverLate,
}

pub fn sequence(subject: Subject) -> impl Strategy<Value = Vec<Step>> {
    use Network::*;
    let network =
        || select(&[Sound, Sound, Sound, Sound, LosesRequest, LosesAnswer, LosesAnswer, Delays, CannotSettle][..]);
    let (value, client, back) = (|| select(&[0, 0, 1][..]), || select(&[0, 0, 0, 1][..]), || select(&[0, 0, 1, 2][..]));
    let key = || select(&[Key::None, Key::Fresh, Key::Earlier][..]);
    let call = |token: BoxedStrategy<Option<usize>>| {
        (value(), client(), key(), token, network()).prop_map(|(value, client, key, token, network)| Step::Call {
            value,
            client,
            key,
            token,
            network,
        })
    };
    let preview = || (value(), client()).prop_map(|(value, client)| Step::Preview { value, client });
    let anyone = prop_oneof![
        6 => call(Just(None).boxed()),
        3 => network().prop_map(Step::Repeat),
        1 => client().prop_map(Step::Reconnect),
        2 => select(&[1, 1, 3, 16, 23 * 60][..]).prop_map(Step::Wait),
        1 => (0..3_usize).prop_map(Step::Edit),
        2 => Just(Step::DeliverLate),
    ]
    .prop_map(|step| vec![step]);
    // Single steps would seldom line up into an approved write.
    let approvals = prop_oneof![
        3 => (preview(), call(Just(Some(0)).boxed())).prop_map(|(ask, call)| vec![ask, Step::Decide(0, Verdict::Approved), call]),
        1 => preview().prop_map(|ask| vec![ask, Step::Decide(0, Verdict::Approved)]),
        1 => (preview(), 0..3_usize, call(Just(Some(0)).boxed()))
            .prop_map(|(ask, value, call)| vec![ask, Step::Decide(0, Verdict::Approved), Step::Edit(value), call]),
        1 => preview().prop_map(|ask| vec![ask, Step::Decide(0, Verdict::Declined)]),
        1 => (back(), select(&[Verdict::Approved, Verdict::Declined][..])).prop_map(|(back, it)| vec![Step::Decide(back, it)]),
        3 => call(back().prop_map(Some).boxed()).prop_map(|call| vec![call]),
    ];
    let group = if subject.needs_approval() { prop_oneof![anyone, approvals].boxed() } else { anyone.boxed() };
    prop::collection::vec(group, 20).prop_map(|groups| [vec![Step::Edit(2)], groups.concat()].concat())
}
