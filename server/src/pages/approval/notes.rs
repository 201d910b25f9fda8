//! A sentence about some of a request's entries, with those entries folded under it: a consequence, a warning, a
//! reason for skipping, or a failure.

use askama::Template;
use askama::filters::HtmlSafe;
use indexmap::IndexMap;

use crate::contract::{REASONS, Reason};
use crate::pages::words::{Words, count, t, verbatim};

const MAX_UNFOLDED: usize = 3;

#[derive(Template)]
#[template(path = "approval/note.html", config = "server/src/pages/templates/askama.toml")]
pub struct Note {
    pub words: Words,
    /// The style sheet's name of a colour.
    pub tone: &'static str,
    /// What the owner can do about it.
    pub remedy: Option<Words>,
    /// Empty if it is about the whole request.
    pub names: Vec<String>,
}

// Its own template escapes every text.
impl HtmlSafe for Note {}

impl Note {
    pub fn new(tone: &'static str, words: Words) -> Self {
        Self { words, tone, remedy: None, names: Vec::new() }
    }

    pub fn of_reason(tone: &'static str, reason: &Reason) -> Self {
        Self { remedy: reason.remedy.map(Words::from), ..Self::new(tone, reason.message.into()) }
    }
}

/// Makes one note of those that say the same, each of which comes with the name that it is about.
pub fn gather(notes: impl Iterator<Item = (Note, Option<String>)>) -> Vec<Note> {
    let mut gathered = IndexMap::new();
    for (note, name) in notes {
        gathered.entry((note.words.clone(), note.tone)).or_insert(note).names.extend(name);
    }
    gathered.into_values().collect()
}

pub fn reason(code: &str) -> Option<&'static Reason> {
    REASONS.iter().find(|reason| reason.code == code)
}

/// Why something failed and what the owner can do. Only Google's own message says more than the catalog's.
pub fn failure(code: &str, message: Option<&str>) -> Note {
    let known = reason(code).map(|reason| Note::of_reason("red", reason));
    let message = message.filter(|_| known.is_none() || code == "GBP_ERROR").map(backend_words);
    let note = known.unwrap_or_else(|| Note {
        remedy: Some(t(
            format!(
                "AI にもう一度依頼してください。解決しないときは、コード {code} を Mappy のサポートにお伝えください。"
            ),
            format!("Ask the AI again. If that does not help, give Mappy's support the code {code}."),
        )),
        ..Note::new("red", t("Mappy がこの変更を受け付けませんでした。", "Mappy did not accept this change."))
    });
    Note { words: message.unwrap_or(note.words), ..note }
}

/// A backend's sentence, which under `LANGUAGE=both` is the Japanese, a slash and the English.
pub fn backend_words(text: &str) -> Words {
    let starts_english = |rest: &str| rest.starts_with(|char: char| char.is_ascii_alphanumeric());
    match text.split(" / ").collect::<Vec<_>>()[..] {
        [ja, en] if !ja.is_ascii() && starts_english(en) => t(ja.to_owned(), en.to_owned()),
        _ => verbatim(text),
    }
}
