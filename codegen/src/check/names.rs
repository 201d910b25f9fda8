//! Checks that names are well formed, and stay distinct on the wire and in Rust.

use std::collections::HashMap;

use heck::{ToSnakeCase, ToUpperCamelCase};
use indexmap::IndexMap;

use super::report::{At, Report};
use crate::fault::Code;
use crate::model::{Scope, Tool, scope_variants};

/// The longest tool name that clients take.
const MAX_NAME_LENGTH: usize = 64;
/// The server keeps a set of scopes in one 64-bit word.
const MAX_SCOPES: usize = 64;

/// Names that must stay distinct after they are converted, such as to Rust's case.
struct Namespace {
    /// Completes "both are `x` ...".
    place: &'static str,
    owners: HashMap<String, String>,
}

impl Namespace {
    fn new(place: &'static str) -> Self {
        Namespace { place, owners: HashMap::new() }
    }

    fn claim(&mut self, name: &str, converted: String, at: &At, report: &mut Report) -> bool {
        let Some(owner) = self.owners.get(&converted) else {
            return self.owners.insert(converted, name.to_owned()).is_none();
        };
        if owner != name {
            let message = format!("`{name}` and `{owner}` are both `{converted}` {}", self.place);
            report.add(at, Code::NameCollision, message, "rename one of them");
        }
        false
    }
}

/// `book_list`: lower-case words of ASCII, each beginning with a letter or, after the first, a digit.
pub fn is_snake_case(name: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit());
    name.starts_with(|first: char| first.is_ascii_lowercase()) && name.split('_').all(is_word)
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn is_rust_name(name: &str) -> bool {
    is_identifier(name) && name != "gen" && syn::parse_str::<syn::Ident>(name).is_ok()
}

fn bad_name(at: &At, name: &str, what: &str, help: &str, report: &mut Report) {
    report.add(at, Code::BadName, format!("`{name}` cannot be the name of {what}"), help);
}

pub fn snake_case(name: &str, what: &str, at: &At, report: &mut Report) {
    if !is_snake_case(name) {
        bad_name(at, name, what, "use lower-case letters, digits and `_`, beginning with a letter", report);
    }
}

/// An action or a placeholder.
pub fn dotted(name: &str, what: &str, at: &At, report: &mut Report) {
    if !name.split_once('.').is_some_and(|(subject, rest)| is_snake_case(subject) && is_snake_case(rest)) {
        bad_name(at, name, what, "join two lower-case words with `.`, like `book.title`", report);
    }
}

pub fn php_namespace(name: &str, at: &At, report: &mut Report) {
    if !name.split('\\').all(is_identifier) {
        bad_name(at, name, "a PHP namespace", r"write it like `Vendor\Package`", report);
    }
}

pub fn fields<'a>(names: impl Iterator<Item = &'a String>, at: &At, report: &mut Report) {
    let mut in_rust = Namespace::new("in Rust");
    for name in names {
        let at = at.key(name).name();
        if is_identifier(name) && name.len() <= MAX_NAME_LENGTH {
            in_rust.claim(name, name.to_snake_case(), &at, report);
        } else {
            bad_name(
                &at,
                name,
                "a field",
                "use up to 64 ASCII letters, digits and `_`, beginning with a letter",
                report,
            );
        }
    }
}

pub fn choices(choices: &[String], at: &At, report: &mut Report) {
    report.expect_distinct(at, choices);
    let mut in_rust = Namespace::new("in Rust");
    for (index, choice) in choices.iter().enumerate() {
        if choice.starts_with(|first: char| first.is_ascii_alphabetic()) {
            in_rust.claim(choice, choice.to_upper_camel_case(), &at.index(index), report);
        }
    }
}

pub fn scopes(scopes: &IndexMap<String, Scope>, at: &At, report: &mut Report) {
    let mut in_rust = Namespace::new("in Rust");
    for (index, (name, variant)) in scope_variants(scopes).into_iter().enumerate() {
        let at = at.key(name).name();
        if name.split(':').all(is_snake_case) && is_rust_name(&variant) {
            in_rust.claim(name, variant, &at, report);
        } else {
            bad_name(&at, name, "a scope", "join lower-case words with `:`, like `app:books:read`", report);
        }
        if index == MAX_SCOPES {
            report.add(&at, Code::TooLarge, format!("there are over {MAX_SCOPES} scopes"), "merge some of them");
        }
    }
}

pub fn codes<'a>(codes: impl Iterator<Item = &'a String>, what: &str, at: &At, report: &mut Report) {
    let mut in_rust = Namespace::new("in Rust");
    for name in codes {
        let (at, variant) = (at.key(name).name(), name.to_upper_camel_case());
        if is_identifier(name) && *name == name.to_uppercase() && is_rust_name(&variant) {
            in_rust.claim(name, variant, &at, report);
        } else {
            bad_name(&at, name, what, "write it like `NOT_FOUND`", report);
        }
    }
}

pub fn tools(tools: &[(Tool, At)], report: &mut Report) {
    let [mut on_wire, mut handlers, mut variants, mut traits] =
        ["on the wire", "as handlers", "in Rust", "as handler traits"].map(Namespace::new);
    for (tool, at) in tools {
        let (name, at) = (&tool.name, at.key("name"));
        if !name.split('.').all(is_snake_case) || !is_rust_name(tool.domain()) {
            let help = "write DOMAIN.ACTION in lower-case letters, digits and `_`; the domain is no Rust keyword";
            bad_name(&at, name, "a tool", help, report);
        } else if name.len() > MAX_NAME_LENGTH {
            let help = format!("clients take at most {MAX_NAME_LENGTH}: shorten it");
            report.add(&at, Code::BreaksClient, format!("this name has {} characters", name.len()), help);
        } else if on_wire.claim(name, tool.wire_name(), &at, report) {
            for handler in tool.handler_names() {
                handlers.claim(name, handler, &at, report);
            }
            variants.claim(name, name.to_upper_camel_case(), &at, report);
            traits.claim(tool.domain(), tool.domain().to_upper_camel_case(), &at, report);
        }
    }
}
