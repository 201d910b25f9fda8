//! Gathers faults, places them in their files, and hides those that only follow from an earlier one.

use std::ops::Range;

pub use crate::at::At;
use crate::fault::{Code, Fault, Faults, suggest};
use crate::load::yaml::Node;

struct Document {
    path: String,
    text: String,
    root: Option<Node>,
    /// Places whose value is a filler for a faulty one.
    fillers: Vec<At>,
}

#[derive(Default)]
pub struct Report {
    documents: Vec<Document>,
    faults: Vec<Fault>,
}

impl Report {
    pub fn open(&mut self, path: String, text: String) -> At {
        self.documents.push(Document { path, text, root: None, fillers: vec![] });
        At { file: self.documents.len() - 1, ..At::default() }
    }

    pub fn set_tree(&mut self, file: &At, root: Node) {
        self.documents[file.file].root = Some(root);
    }

    pub fn mark_filler(&mut self, at: At) {
        self.documents[at.file].fillers.push(at);
    }

    /// Whether what the checks see here, above here or inside here is not what the author wrote.
    pub fn has_filler(&self, at: &At) -> bool {
        self.documents[at.file].fillers.iter().any(|place| place.contains(at) || at.contains(place))
    }

    pub fn is_filler(&self, at: &At) -> bool {
        self.documents[at.file].fillers.iter().any(|filler| filler.contains(at))
    }

    /// Whether the file has a value of its own here.
    pub fn is_written(&self, at: &At) -> bool {
        self.documents[at.file].root.as_ref().is_some_and(|root| root.follow(&at.pointer).0.is_some())
    }

    pub fn add(&mut self, at: &At, code: Code, message: impl Into<String>, help: impl Into<String>) {
        if !self.is_filler(at) {
            let root = self.documents[at.file].root.as_ref();
            let span = root.map_or(0..0, |root| root.locate(&at.pointer, at.on_key));
            self.add_at_span(at, span, code, message, help);
        }
    }

    pub fn add_at_span(
        &mut self,
        file: &At,
        span: Range<usize>,
        code: Code,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        let Document { path, text, .. } = &self.documents[file.file];
        self.faults.push(Fault::new(path, text, span, code, message.into(), help.into()));
    }

    /// Reports `name` unless it is among the known names. `what` completes "there is no ...".
    pub fn expect_known<'a>(
        &mut self,
        at: &At,
        (code, what): (Code, &str),
        name: &str,
        known: impl Iterator<Item = &'a String> + Clone,
    ) -> bool {
        let is_known = known.clone().any(|known| known == name);
        if !is_known {
            self.add(at, code, format!("there is no {what} `{name}`"), suggest(name, known.map(String::as_str)));
        }
        is_known
    }

    /// Reports each word that a list has had before.
    pub fn expect_distinct(&mut self, list: &At, words: &[String]) {
        let mut seen = std::collections::HashSet::new();
        for (index, word) in words.iter().enumerate().filter(|(_, word)| !seen.insert(*word)) {
            self.add(&list.index(index), Code::DuplicateKey, format!("`{word}` is listed twice"), "remove one");
        }
    }

    pub fn count(&self) -> usize {
        self.faults.len()
    }

    pub fn finish(mut self) -> Faults {
        self.faults.sort();
        // A shared type is met once for each use.
        self.faults.dedup();
        Faults(self.faults)
    }
}
