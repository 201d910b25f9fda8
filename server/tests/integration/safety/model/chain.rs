//! Random bulk writes, retries and undos, each decided on its page, against a plain model of six websites.

use mappy_mcp::safety::approval::Decision;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::harness::{Client, Fault, World, eventually, samples};
use crate::oauth::browser::Browser;
use crate::safety::token_only;

const LOCATIONS: usize = 6;
const SEQUENCES: usize = 10;

/// A flag for each location.
type Mask = [bool; LOCATIONS];

#[derive(Clone, Copy, Debug)]
enum Request {
    Write(Mask),
    /// A write is named by how many newer ones there are.
    Retry(usize),
    Undo(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tap {
    Decline,
    Once,
    Twice,
    WithTokenCall,
    /// The decision is stored, and nothing is sent until the token is used.
    ReplicaDies,
    AnswerLost,
    RequestLost,
}

#[derive(Clone, Copy, Debug)]
struct Round {
    request: Request,
    /// Someone edits these in Mappy while the person reads the page.
    edited: Mask,
    unticked: Mask,
    google_refuses: Mask,
    tap: Tap,
}

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Absent,
    Failed(String),
    Done { before: String, after: String },
}

struct Write {
    batch_id: Value,
    parts: [Part; LOCATIONS],
    is_undone: bool,
}

/// What each location is to be given, if anything.
type Values = [Option<String>; LOCATIONS];

/// Every value is new, so a value tells which write or edit put it there.
struct Model<'a> {
    world: &'a World,
    owner: Client,
    websites: [String; LOCATIONS],
    writes: Vec<Write>,
    sent_to_google: i64,
    values: usize,
}

fn round() -> impl Strategy<Value = Round> {
    let mask = |chance| prop::array::uniform(prop::bool::weighted(chance));
    let request = prop_oneof![
        mask(0.7).prop_map(Request::Write),
        (0..2_usize).prop_map(Request::Retry),
        (0..3_usize).prop_map(Request::Undo)
    ];
    let tap = {
        use Tap::*;
        select(&[Decline, Once, Twice, WithTokenCall, ReplicaDies, AnswerLost, RequestLost][..])
    };
    (request, mask(0.12), mask(0.12), mask(0.2), tap).prop_map(|(request, edited, unticked, google_refuses, tap)| {
        Round { request, edited, unticked, google_refuses, tap }
    })
}

impl Model<'_> {
    fn new_value(&mut self) -> String {
        self.values += 1;
        format!("https://salon.example.com/{}", self.values)
    }

    fn edit(&mut self, location: usize) {
        self.websites[location] = self.new_value();
        let sql = "UPDATE locations SET website_uri = ? WHERE id = ?";
        self.world.mappy.db().execute(sql, (&self.websites[location], location as i64 + 1)).unwrap();
    }

    /// The tool, its arguments, the write that it is about, and the value that each location should be shown.
    fn plan(&mut self, request: Request) -> Option<(&'static str, Value, Option<usize>, Values)> {
        let (Request::Retry(back) | Request::Undo(back)) = request else {
            let Request::Write(mask) = request else { unreachable!() };
            let values = mask.map(|is_in| is_in.then(|| self.new_value()));
            let item = |(index, value): (usize, &Option<String>)| {
                Some(json!({"location_id": index + 1, "changes": {"website_uri": value.as_ref()?}}))
            };
            let items = Vec::from_iter(values.iter().enumerate().filter_map(item));
            return (!items.is_empty()).then(|| ("location.update_many", json!({"items": items}), None, values));
        };
        let index = self.writes.len().checked_sub(back + 1)?;
        let (write, is_retry) = (&self.writes[index], matches!(request, Request::Retry(_)));
        let values = std::array::from_fn(|location| match &write.parts[location] {
            Part::Failed(value) if is_retry => Some(value.clone()),
            Part::Done { before, after } if !is_retry && self.websites[location] == *after => Some(before.clone()),
            _ => None,
        });
        let tool = if is_retry { "batch.retry" } else { "activity.undo" };
        (!(is_retry && write.is_undone)).then(|| (tool, json!({"batch_id": write.batch_id}), Some(index), values))
    }

    /// Whether an approved request ran.
    async fn play(&mut self, round: Round, browsers: &mut [Browser<'_>; 2]) -> bool {
        let Some((tool, arguments, about, values)) = self.plan(round.request) else { return false };
        let asked = self.owner.call(tool, arguments).await;
        if values.iter().all(Option::is_none) {
            assert!(["OK", "NOTHING_TO_DO"].contains(&asked.code()), "{}", asked.body);
            return false;
        }
        assert_eq!(asked.code(), "CONFIRMATION_REQUIRED", "{}", asked.body);
        let (url, app) = (&asked.body["details"]["approval_url"], self.world.app());
        let items = self.world.approval(url, "owner").await.whole_preview(app).await.unwrap().items;
        let mut shown = [const { None }; LOCATIONS];
        let mut unticked = Vec::new();
        for (position, item) in items.iter().enumerate().filter(|(_, item)| item.skipped.is_none()) {
            let location = item.location_id as usize - 1;
            shown[location] = item.changes[0].after.as_str().map(String::from);
            unticked.extend(round.unticked[location].then_some(position));
        }
        assert_eq!(shown, values, "the page shows other changes than the model expects");

        for location in 0..LOCATIONS {
            let sql = "UPDATE locations SET google_refuses = ? WHERE id = ?";
            self.world.mappy.db().execute(sql, (round.google_refuses[location], location as i64 + 1)).unwrap();
            if round.edited[location] {
                self.edit(location);
            }
        }
        let is_declined = round.tap == Tap::Decline || unticked.len() == values.iter().flatten().count();
        let token = token_only(&asked.body["details"]);
        self.tap(round.tap, url, unticked, browsers, self.owner.call(tool, token.clone())).await;
        let result = self.owner.call(tool, token).await;
        self.world.mappy.recover();
        assert_eq!(result.code(), if is_declined { "APPROVAL_DECLINED" } else { "OK" }, "{}", result.body);
        if !is_declined {
            self.apply(round, about, values, result.body["data"]["batch_id"].clone());
        }
        !is_declined
    }

    async fn tap(
        &self,
        tap: Tap,
        url: &Value,
        unticked: Vec<usize>,
        [first, second]: &mut [Browser<'_>; 2],
        token_call: impl Future,
    ) {
        let page = first.open(url.as_str().unwrap()).await;
        second.cookies = first.cookies.clone();
        let approve = async |browser: &mut Browser<'_>| {
            if unticked.is_empty() {
                assert_eq!(browser.submit(&page, &[("decision", "approve")]).await.status, 303);
            } else {
                self.world.approve_but(url, "owner", unticked.clone()).await;
            }
        };
        match tap {
            Tap::AnswerLost => self.world.mappy.next_write(Fault::CommitThenDrop),
            Tap::RequestLost => self.world.mappy.next_write(Fault::answer(503, "")),
            _ => {}
        }
        match tap {
            Tap::Decline => drop(first.submit(&page, &[("decision", "decline")]).await),
            Tap::Once | Tap::AnswerLost | Tap::RequestLost => approve(first).await,
            Tap::Twice => drop(tokio::join!(approve(first), approve(second))),
            Tap::WithTokenCall => drop(tokio::join!(approve(first), token_call)),
            Tap::ReplicaDies => {
                let decision = Decision::Approved { unticked: unticked.iter().copied().collect() };
                self.world.approval(url, "owner").await.decide(self.world.app(), decision).await.unwrap();
            }
        }
    }

    fn apply(&mut self, round: Round, about: Option<usize>, values: [Option<String>; LOCATIONS], batch_id: Value) {
        let index = about.unwrap_or_else(|| {
            self.writes.push(Write { batch_id, parts: [const { Part::Absent }; LOCATIONS], is_undone: false });
            self.writes.len() - 1
        });
        let (write, is_undo) = (&mut self.writes[index], matches!(round.request, Request::Undo(_)));
        write.is_undone |= is_undo;
        for (location, value) in values.into_iter().enumerate() {
            let Some(after) = value.filter(|_| !round.unticked[location]) else { continue };
            let part = if round.edited[location] || round.google_refuses[location] {
                Part::Failed(after)
            } else {
                self.sent_to_google += 1;
                Part::Done { before: std::mem::replace(&mut self.websites[location], after.clone()), after }
            };
            if !is_undo {
                write.parts[location] = part;
            }
        }
    }

    async fn check_rows(&self, story: &[Round]) {
        let mappy = &self.world.mappy;
        let unfinished = "SELECT count(*) FROM batch_items WHERE finished_at IS NULL";
        eventually("the batch", async || (mappy.count(unfinished) == 0).then_some(())).await;
        let website = |location: usize| {
            let sql = "SELECT website_uri FROM locations WHERE id = ?";
            mappy.db().query_row(sql, [location as i64 + 1], |row| row.get::<_, String>(0)).unwrap()
        };
        let stored = (std::array::from_fn(website), mappy.count("SELECT count(*) FROM google_requests"));
        assert_eq!(stored, (self.websites.clone(), self.sent_to_google), "after {story:#?}");
    }
}

#[tokio::test]
async fn what_runs_is_what_was_ticked_once_and_an_undo_overwrites_nothing() {
    let world = World::start().await;
    let (owner, sent_to_google) =
        (world.client("owner").await, world.mappy.count("SELECT count(*) FROM google_requests"));
    let mut model =
        Model { world: &world, owner, websites: Default::default(), writes: vec![], sent_to_google, values: 0 };
    let mut browsers = [Browser::new(&world, "owner"), Browser::new(&world, "owner")];
    let mut ran = Vec::new();
    for story in samples(prop::collection::vec(round(), 12), SEQUENCES) {
        model.writes.clear();
        (0..LOCATIONS).for_each(|location| model.edit(location));
        for (index, round) in story.iter().enumerate() {
            if model.play(*round, &mut browsers).await {
                ran.push(*round);
            }
            model.check_rows(&story[..=index]).await;
        }
    }
    let count = |is_kind: fn(&Round) -> bool| ran.iter().filter(|round| is_kind(round)).count();
    assert!(
        count(|it| matches!(it.request, Request::Retry(_))) >= 5
            && count(|it| matches!(it.request, Request::Undo(_))) >= 5
    );
    assert!(count(|it| it.tap == Tap::Twice) >= 3 && count(|it| it.tap == Tap::WithTokenCall) >= 3);
}
