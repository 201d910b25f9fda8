//! Resolves a catalog's files into the model, and finds every fault in one run.

mod common;
mod endpoint;
mod files;
mod keywords;
mod limits;
mod names;
mod prompt;
mod report;
mod roles;
mod rules;
mod schema;
mod shape;
mod tool;
mod values;
mod write;

use indexmap::IndexMap;

use crate::fault::{Code, Faults};
use crate::load::Sources;
use crate::model::{Catalog, ErrorCode, Scope};
use common::Common;
use report::Report;
use schema::Resolver;

/// What tools refer to. A part whose file cannot be read is `None`, and nothing is said about references to it.
struct Context<'a> {
    common: Option<&'a Common>,
    scopes: Option<&'a IndexMap<String, Scope>>,
    errors: Option<&'a IndexMap<String, ErrorCode>>,
}

pub fn check(sources: &Sources) -> Result<Catalog, Faults> {
    let mut report = Report::default();
    let catalog = resolve(sources, &mut report);
    catalog.filter(|_| report.count() == 0).ok_or_else(|| report.finish())
}

fn resolve(sources: &Sources, report: &mut Report) -> Option<Catalog> {
    let files = files::parse(sources, report);
    let mut resolver = Resolver::new(&files.types, report);
    let head = files.catalog.content;
    let common = head.as_ref().map(|head| common::resolve(head, &files.catalog.at, &mut resolver, report));
    let scopes = files.scopes.content.map(|file| file.0);
    let errors = files.errors.content.map(|file| file.0);
    scopes.iter().for_each(|scopes| names::scopes(scopes, &files.scopes.at, report));
    errors.iter().for_each(|errors| names::errors(errors, &files.errors.at, report));

    let tool_names: Vec<String> = files.tools.keys().cloned().collect();
    if tool_names.is_empty() {
        let help = "add one as tools/DOMAIN/ACTION.yaml";
        report.add(&files.catalog.at, Code::MissingFile, "the catalog has no tool", help);
    }
    let context = Context { common: common.as_ref(), scopes: scopes.as_ref(), errors: errors.as_ref() };
    let mut tools = vec![];
    for (name, file) in files.tools {
        let Some(content) = file.content else { continue };
        tools.push((tool::resolve(name, content, &file.at, &context, &mut resolver, report), file.at));
    }
    names::tools(&tools, report);
    endpoint::collisions(&tools, report);
    let prompts = files.prompts.into_iter().filter_map(|(name, file)| {
        file.content.inspect(|content| prompt::check(&name, content, &file.at, &tool_names, report))
    });
    let prompts = prompts.collect();

    let mut tools: Vec<_> = tools.into_iter().map(|(tool, _)| tool).collect();
    tools.sort_by(|a, b| (a.phase, &a.name).cmp(&(b.phase, &b.name)));
    let (head, common) = (head?, common?);
    Some(Catalog {
        name: head.name,
        title: head.title,
        instructions: head.instructions,
        backend_prefix: head.backend_prefix,
        php_namespace: head.php_namespace,
        scopes: scopes?,
        errors: errors?,
        labels: files.labels.and_then(|file| file.content).map(|file| file.0).unwrap_or_default(),
        preview_answer: common::preview_answer(&common.preview),
        preview: common.preview,
        tools,
        prompts,
    })
}
