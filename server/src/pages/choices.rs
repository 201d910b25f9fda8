//! The checkboxes with which a person chooses scopes, at consent and on a grant's card.

use askama::Template;
use askama::filters::HtmlSafe;

use super::session::Submission;
use super::words::{Words, t};
use crate::contract::ScopeSet;
use crate::oauth::scopes;

#[derive(Template)]
#[template(path = "choices.html", config = "server/src/pages/templates/askama.toml")]
pub struct Choices {
    pub offered: ScopeSet,
    pub ticked: ScopeSet,
    /// What the client asked for.
    pub asked: ScopeSet,
}

impl HtmlSafe for Choices {}

pub fn chosen(form: &Submission, offered: ScopeSet) -> ScopeSet {
    let all_writes = form.has("writes", "all");
    offered.iter().filter(|scope| form.has("scope", scope.name()) || (all_writes && scope.is_write())).collect()
}
