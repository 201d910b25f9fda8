//! What every page has: its language, its place in the site, and the navigation around it.

use super::words::{self, Words};
use crate::emit::Artifact;
use crate::model::{Catalog, Effect, Language, Text, Tool, spelling};

#[derive(Clone, Copy, PartialEq)]
pub enum Locale {
    Ja,
    En,
    Vi,
}

impl Locale {
    pub const ALL: [Locale; 3] = [Locale::Ja, Locale::En, Locale::Vi];

    pub fn words(self) -> &'static Words {
        match self {
            Locale::Ja => &words::JA,
            Locale::En => &words::EN,
            Locale::Vi => &words::VI,
        }
    }

    /// Japanese is at the root.
    fn folder(self) -> String {
        if self == Locale::Ja { String::new() } else { format!("{}/", self.words().tag) }
    }

    /// The nearest language that the server speaks.
    pub fn language(self) -> Language {
        if self == Locale::Ja { Language::Ja } else { Language::En }
    }

    /// English is used where the catalog has no Vietnamese.
    pub fn say(self, text: &Text) -> &str {
        text.vi.as_deref().filter(|_| self == Locale::Vi).unwrap_or(text.get(self.language())).trim()
    }
}

pub struct Frame<'a> {
    pub catalog: &'a Catalog,
    pub locale: Locale,
    pub words: &'static Words,
    pub title: String,
    /// The domain whose tools the side bar unfolds.
    pub domain: &'a str,
    /// Below the locale's folder.
    path: String,
    /// From this page to the locale's folder.
    pub home: String,
    /// From this page to the site's root.
    pub root: String,
}

pub struct Link {
    pub label: &'static str,
    pub href: String,
    pub is_current: bool,
}

impl<'a> Frame<'a> {
    pub fn new(catalog: &'a Catalog, locale: Locale, path: &str, title: &str) -> Self {
        let home = "../".repeat(path.matches('/').count());
        let root = format!("{home}{}", if locale == Locale::Ja { "" } else { "../" });
        Frame {
            catalog,
            locale,
            words: locale.words(),
            title: title.to_owned(),
            domain: "",
            path: path.to_owned(),
            home,
            root,
        }
    }

    pub fn page(&self, render: impl FnOnce(&Self) -> askama::Result<String>) -> Artifact {
        let text = render(self).expect("templates only format text");
        Artifact::new(format!("{}{}", self.locale.folder(), self.path), text + "\n")
    }

    pub fn say<'t>(&self, text: &'t Text) -> &'t str {
        self.locale.say(text)
    }

    pub fn sections(&self) -> Vec<Link> {
        let words = self.words;
        let sections = [
            ("index.html", words.tools),
            ("matrix.html", words.matrix),
            ("errors.html", words.errors),
            ("prompts.html", words.prompts),
            ("backend.html", words.backend_api),
        ];
        let link = |(path, label)| Link { label, href: format!("{}{path}", self.home), is_current: self.path == path };
        sections.into_iter().map(link).collect()
    }

    /// This page in each language, with that language's tag.
    pub fn translations(&self) -> [(&'static str, Link); 3] {
        Locale::ALL.map(|locale| {
            let (words, href) = (locale.words(), format!("{}{}{}", self.root, locale.folder(), self.path));
            (words.tag, Link { label: words.language, href, is_current: locale == self.locale })
        })
    }

    pub fn tool_href(&self, name: &str) -> String {
        format!("{}{}", self.home, tool_path(name))
    }

    pub fn shows(&self, tool: &Tool) -> bool {
        self.path == tool_path(&tool.name)
    }

    /// The CSS class and the label of a tool's effect.
    pub fn effect(&self, tool: &Tool) -> (String, &'static str) {
        let label = match tool.effect {
            Effect::Read => self.words.read,
            Effect::WriteSync => self.words.write_sync,
            Effect::WriteAsync => self.words.write_async,
        };
        (spelling(tool.effect), label)
    }
}

pub fn tool_path(name: &str) -> String {
    format!("tools/{name}.html")
}
