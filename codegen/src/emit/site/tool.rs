//! A tool's page.

use askama::Template;
use indexmap::IndexMap;

use super::fields::{Field, fields};
use super::frame::{Frame, Locale, tool_path};
use crate::describe::{self, words as phrases};
use crate::emit::Artifact;
use crate::model::{Applies, Catalog, ErrorCode, Language, RatePer, Schema, Tool};

pub fn page(catalog: &Catalog, locale: Locale, tool: &Tool) -> Artifact {
    let mut frame = Frame::new(catalog, locale, &tool_path(&tool.name), &tool.name);
    frame.domain = tool.domain();
    frame.page(|frame| ToolPage { frame, tool }.render())
}

#[derive(Template)]
#[template(path = "site/tool.html")]
struct ToolPage<'a> {
    frame: &'a Frame<'a>,
    tool: &'a Tool,
}

impl ToolPage<'_> {
    /// The `LANGUAGE` setting, the description under it, and the tool's cost in bytes. The default comes first.
    fn descriptions(&self) -> [(&str, String, usize); 2] {
        let own = self.frame.locale.language();
        [("both", Language::Both), (if own == Language::Ja { "ja" } else { "en" }, own)].map(|(setting, language)| {
            (setting, describe::description(self.tool, language), describe::cost(self.tool, language))
        })
    }

    fn fields<'s>(&self, schema: &'s Schema) -> Vec<Field<'s>> {
        fields(schema, self.frame.locale)
    }

    fn common_inputs(&self) -> Vec<Field<'_>> {
        let mut common = self.fields(&self.tool.arguments);
        common.retain(|field| field.parent.is_empty() && !self.tool.input.properties.contains_key(&field.name));
        common
    }

    fn rules(&self) -> Vec<String> {
        self.tool.input.rules.iter().map(|rule| self.frame.say(&phrases::rule(rule)).to_owned()).collect()
    }

    /// Each limit's label, and its terms.
    fn limits(&self) -> IndexMap<&str, Vec<String>> {
        let (words, limits) = (self.frame.words, &self.tool.limits);
        let mut rows = vec![];
        if let Some(period) = &limits.period {
            rows.push((words.period, format!("{} ≤ {}", period.since, period.until)));
            rows.extend(phrases::period(period).iter().map(|text| (words.period, self.frame.say(text).to_owned())));
            rows.extend(period.compare.as_ref().map(|_| (words.period, words.compared.to_owned())));
        }
        if let Some(rate) = &limits.rate {
            let per = if rate.per == RatePer::Grant { words.per_grant } else { words.per_target_user };
            rows.push((words.rate, format!("{} ({per})", self.frame.say(&phrases::rate(rate)))));
            rows.extend(rate.alone.then(|| (words.rate, words.alone.to_owned())));
        }
        rows.extend(self.tool.paged.then(|| (words.size, words.paged.to_owned())));
        rows.extend(limits.series.as_ref().map(|field| (words.size, words.series.replace("{}", field))));
        rows.extend(limits.large_with.as_ref().map(|field| (words.size, words.large_with.replace("{}", field))));
        if let Some(confirm) = self.tool.confirm() {
            let from = words.confirm_from.replacen("{}", &confirm.from.to_string(), 1).replace("{}", &confirm.counter);
            rows.push((words.confirmation, from));
            let locations = confirm.from_locations.map(|from| words.confirm_locations.replace("{}", &from.to_string()));
            rows.extend(locations.map(|from| (words.confirmation, from)));
            let always = confirm.always_when.iter().map(phrases::condition);
            rows.extend(always.map(|when| (words.confirmation, words.confirm_always.replace("{}", &when))));
        }
        let mut grouped = IndexMap::<_, Vec<_>>::new();
        rows.into_iter().for_each(|(label, terms)| grouped.entry(label).or_default().push(terms));
        grouped
    }

    /// The codes that the tool lists itself, or else those that it shares with others of its kind.
    fn errors(&self, own: bool) -> Vec<(&String, &ErrorCode)> {
        let errors = self.tool.errors.iter().map(|name| (name, &self.frame.catalog.errors[name]));
        errors.filter(|(_, error)| (error.applies == Applies::Listed) == own).collect()
    }

    fn pretty(&self, value: &serde_json::Value) -> String {
        format!("{value:#}")
    }
}
