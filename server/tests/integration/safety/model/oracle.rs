//! The rules of a safe write, as an owner would put them. It knows nothing of operations, leases or the store.

use mappy_mcp::safety::approval::Verdict;
use serde_json::Value;

use super::steps::Subject;

const APPROVED_MINUTES: u64 = 15;
const DAY_MINUTES: u64 = 24 * 60;

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub value: usize,
    pub client: usize,
    pub key: Option<usize>,
    pub approval: Option<usize>,
}

/// A request, with what was true when it was made.
pub struct Sent {
    request: Request,
    was_approved: bool,
    runs_before: usize,
}

/// An idempotency key or a token.
struct Handle {
    value: usize,
    minute: u64,
    /// How many writes had run when it was first sent.
    first_sent: Option<usize>,
    has_run: bool,
}

struct Approval {
    handle: Handle,
    token: Value,
    url: Value,
    client: usize,
    shown_before: usize,
    approved_at: Option<u64>,
    is_void: bool,
    /// An equal request was declined on a page that may no longer have taken decisions.
    may_be_void: bool,
}

pub struct Oracle {
    subject: Subject,
    minute: u64,
    data: usize,
    /// The value of each write that has run.
    runs: Vec<usize>,
    keys: Vec<Handle>,
    approvals: Vec<Approval>,
    /// For each value, when a creation ran whose caller has not heard of it yet.
    unheard: [Option<u64>; 2],
}

macro_rules! ensure {
    ($holds:expr, $($broken:tt)*) => {
        if !$holds {
            return Err(format!($($broken)*));
        }
    };
}

impl Oracle {
    pub fn new(subject: Subject) -> Self {
        Self { subject, minute: 0, data: 0, runs: vec![], keys: vec![], approvals: vec![], unheard: [None; 2] }
    }

    pub fn send(&mut self, request: Request) -> Sent {
        let runs_before = self.runs.len();
        self.handles(request).for_each(|handle| _ = handle.first_sent.get_or_insert(runs_before));
        let was_approved = request.approval.is_some_and(|index| self.is_in_force(&self.approvals[index]));
        Sent { request, was_approved, runs_before }
    }

    /// Mappy has had the request, and made this many writes.
    pub fn arrived(&mut self, sent: &Sent, writes: i64) -> Result<(), String> {
        let Request { value, approval, .. } = sent.request;
        ensure!(writes <= 1, "one call wrote {writes} times");
        if writes == 0 {
            return Ok(());
        }
        ensure!(sent.was_approved || !self.subject.needs_approval(), "it ran without a live approval");
        ensure!(approval.is_none_or(|index| self.is_as_shown(index)), "it ran on data that the person did not see");
        ensure!(self.runs.len() == sent.runs_before, "a late request ran after a later write");
        ensure!(self.handles(sent.request).all(|handle| !handle.has_run), "a key or token ran twice");
        let is_duplicate = self.unheard[value].is_some_and(|minute| self.minute - minute < DAY_MINUTES - 1);
        ensure!(!is_duplicate, "a creation whose answer was lost was made again");
        self.handles(sent.request).for_each(|handle| handle.has_run = true);
        self.unheard[value] = self.subject.creates().then_some(self.minute);
        self.runs.push(value);
        self.data = value;
        Ok(())
    }

    pub fn answered(&mut self, sent: &Sent, code: &str, is_replay: bool, is_network_sound: bool) -> Result<(), String> {
        let Request { value, approval, .. } = sent.request;
        let has_run = self.runs.len() > sent.runs_before;
        if code == "OK" {
            ensure!(has_run != is_replay, "replayed is {is_replay}, and whether it ran is {has_run}");
            // Only its own key or token may stand for a value that has been changed again since.
            let since = self.handles(sent.request).filter_map(|handle| handle.first_sent).min();
            let is_own = since.is_some_and(|since| self.runs[since..].contains(&value));
            let is_true =
                if self.subject.creates() { self.runs.contains(&value) } else { self.data == value || is_own };
            ensure!(is_true, "it succeeded, but the data does not say so");
            self.unheard[value] = None;
            return Ok(());
        }
        ensure!(!has_run || code == "OUTCOME_UNKNOWN", "it ran, and was reported as {code}");
        let is_due = match approval {
            Some(index) => sent.was_approved && !self.approvals[index].may_be_void && self.is_as_shown(index),
            None => !self.subject.needs_approval(),
        };
        ensure!(!(is_due && is_network_sound), "nothing was wrong, but it failed with {code}");
        if let Some(index) = approval.filter(|_| code == "PREVIEW_STALE") {
            self.approvals[index].is_void = true;
        }
        Ok(())
    }

    pub fn check_data(&self, stored: Option<usize>) -> Result<(), String> {
        ensure!(stored.is_none_or(|stored| stored == self.data), "the data is {stored:?}, not {}", self.data);
        Ok(())
    }

    /// Takes note of the approval in a preview, if it has one.
    pub fn shown(&mut self, preview: &Value, value: usize, client: usize) {
        let (token, url) = (preview["confirm_token"].clone(), preview["approval_url"].clone());
        if token.is_string() && self.approvals.iter().all(|approval| approval.token != token) {
            let (handle, shown_before) = (self.handle(value), self.data);
            let (approved_at, is_void, may_be_void) = (None, false, false);
            self.approvals.push(Approval {
                handle,
                token,
                url,
                client,
                shown_before,
                approved_at,
                is_void,
                may_be_void,
            });
        }
    }

    /// Gives the page on which to decide, if there still is one.
    pub fn decide(&mut self, index: usize, decision: Verdict) -> Option<Value> {
        let approval = &self.approvals[index];
        if self.minute - approval.handle.minute >= 2 * DAY_MINUTES {
            return None;
        }
        let (value, url) = (approval.handle.value, approval.url.clone());
        let is_pending = !approval.is_void && approval.approved_at.is_none() && self.is_recent(&approval.handle);
        let is_surely_open = approval.handle.first_sent.is_none() && (is_pending || self.is_in_force(approval));
        if decision == Verdict::Declined {
            for equal in self.approvals.iter_mut().filter(|it| it.handle.value == value && it.approved_at.is_some()) {
                equal.is_void |= is_surely_open;
                equal.may_be_void = true;
            }
            self.approvals[index].is_void = true;
        } else if is_pending {
            self.approvals[index].approved_at = Some(self.minute);
        }
        Some(url)
    }

    pub fn revoke(&mut self, client: usize) {
        self.approvals.iter_mut().filter(|approval| approval.client == client).for_each(|it| it.is_void = true);
    }

    pub fn wait(&mut self, minutes: u64) {
        self.minute += minutes;
    }

    pub fn edit(&mut self, value: usize) {
        self.data = value;
    }

    pub fn approval(&self, back: usize) -> Option<usize> {
        self.approvals.len().checked_sub(back + 1)
    }

    /// The value and the client of an approval.
    pub fn asked(&self, index: usize) -> (usize, usize) {
        (self.approvals[index].handle.value, self.approvals[index].client)
    }

    pub fn token(&self, index: usize) -> Value {
        self.approvals[index].token.clone()
    }

    pub fn new_key(&mut self, value: usize) -> usize {
        self.keys.push(self.handle(value));
        self.keys.len() - 1
    }

    pub fn earlier_key(&self, value: usize) -> Option<usize> {
        self.keys.iter().position(|key| key.value == value && self.is_recent(key))
    }

    /// A key is promised only a day.
    pub fn remembers(&self, request: &Request) -> bool {
        request.key.is_none_or(|key| self.is_recent(&self.keys[key]))
    }

    fn handle(&self, value: usize) -> Handle {
        Handle { value, minute: self.minute, first_sent: None, has_run: false }
    }

    fn handles(&mut self, request: Request) -> impl Iterator<Item = &mut Handle> {
        let key = request.key.map(|index| &mut self.keys[index]);
        key.into_iter().chain(request.approval.map(|index| &mut self.approvals[index].handle))
    }

    fn is_recent(&self, handle: &Handle) -> bool {
        self.minute - handle.minute < DAY_MINUTES
    }

    fn is_in_force(&self, approval: &Approval) -> bool {
        !approval.is_void && approval.approved_at.is_some_and(|minute| self.minute - minute < APPROVED_MINUTES)
    }

    fn is_as_shown(&self, index: usize) -> bool {
        self.subject.creates() || self.approvals[index].shown_before == self.data
    }
}
