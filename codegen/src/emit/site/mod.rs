//! The docs site: static pages in three languages that need nothing from outside, not even a server.

mod backend;
mod fields;
mod frame;
mod search;
mod tool;
mod words;

use askama::Template;
use quote::quote;

use super::Artifact;
use crate::model::{Applies, Catalog, ErrorCode, Tool};
use frame::{Frame, Locale};

/// The folders that hold a page for each tool.
pub const TOOL_FOLDERS: [&str; 3] = ["tools", "en/tools", "vi/tools"];

pub fn emit(catalog: &Catalog) -> Vec<Artifact> {
    let mut files = vec![
        Artifact::new("site.css", include_str!("../../../templates/site/site.css")),
        Artifact::new("site.js", include_str!("../../../templates/site/site.js")),
        Artifact::new("run.js", include_str!("../../../templates/site/run.js")),
        Artifact::new("icon.svg", include_str!("../../../templates/site/icon.svg")),
        search::index(catalog),
        Artifact::new("openapi.json", super::openapi::document(catalog).to_string()),
    ];
    for locale in Locale::ALL {
        let words = locale.words();
        let frame = |path: &str, title: &str| Frame::new(catalog, locale, path, title);
        files.push(frame("index.html", words.tools).page(|frame| Index { frame }.render()));
        files.push(frame("matrix.html", words.matrix).page(|frame| Matrix { frame }.render()));
        files.push(frame("errors.html", words.errors).page(|frame| Errors { frame }.render()));
        files.push(frame("prompts.html", words.prompts).page(|frame| Prompts { frame }.render()));
        files.push(frame("backend.html", words.backend_api).page(backend::render));
        files.extend(catalog.tools.iter().map(|each| tool::page(catalog, locale, each)));
    }
    files
}

/// The site as a Rust expression, `&[(path, text)]` sorted by path, for the server to embed.
pub fn embedded(catalog: &Catalog) -> String {
    let mut files = emit(catalog);
    files.sort_by(|a, b| a.path.cmp(&b.path));
    let entries = files.iter().map(|Artifact { path, text }| quote! { (#path, #text) });
    quote! { &[#(#entries),*] }.to_string()
}

#[derive(Template)]
#[template(path = "site/index.html")]
struct Index<'a> {
    frame: &'a Frame<'a>,
}

#[derive(Template)]
#[template(path = "site/matrix.html")]
struct Matrix<'a> {
    frame: &'a Frame<'a>,
}

#[derive(Template)]
#[template(path = "site/errors.html")]
struct Errors<'a> {
    frame: &'a Frame<'a>,
}

#[derive(Template)]
#[template(path = "site/prompts.html")]
struct Prompts<'a> {
    frame: &'a Frame<'a>,
}

impl Index<'_> {
    fn writes(&self) -> usize {
        self.frame.catalog.tools.iter().filter(|tool| tool.is_write()).count()
    }
}

impl Matrix<'_> {
    fn tools_needing(&self, scope: &str) -> Vec<&Tool> {
        self.frame.catalog.tools.iter().filter(|tool| tool.scopes.iter().any(|needed| needed == scope)).collect()
    }
}

impl Errors<'_> {
    /// The tools that list the code, where no phrase such as "every write" covers them.
    fn tools_listing(&self, name: &str, error: &ErrorCode) -> Vec<&Tool> {
        let lists = |tool: &&Tool| error.applies == Applies::Listed && tool.errors.iter().any(|code| code == name);
        self.frame.catalog.tools.iter().filter(lists).collect()
    }

    fn reach(&self, error: &ErrorCode) -> &str {
        let words = self.frame.words;
        match error.applies {
            Applies::Listed => "",
            Applies::All => words.applies_all,
            Applies::Paged => words.applies_paged,
            Applies::Period => words.applies_period,
            Applies::Write => words.applies_write,
            Applies::Confirm => words.applies_confirm,
            Applies::Service => words.applies_service,
        }
    }
}
