//! A tool's page.

use askama::Template;
use indexmap::IndexMap;

use super::fields::{Field, fields};
use super::frame::{Frame, Locale, tool_path};
use crate::describe::{self, words as phrases};
use crate::emit::Artifact;
use crate::model::{Action, Applies, Catalog, Counts, ErrorCode, Language, RatePer, Schema, Tool};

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
        rows.extend(limits.max_rows.map(|max| (words.size, words.max_rows.replace("{}", &max.to_string()))));
        rows.extend(limits.wait.iter().map(|wait| {
            (words.wait, words.wait_while.replacen("{}", &phrases::condition(&wait.during), 1).replace("{}", &wait.by))
        }));
        if let Some(confirm) = self.tool.confirm() {
            let always = confirm.always_when.iter().map(phrases::condition);
            let terms = self.approval(&confirm.counter, confirm.from, confirm.from_locations, always);
            rows.extend(terms.into_iter().map(|terms| (words.confirmation, terms)));
        }
        for name in self.tool.actions() {
            let Action { title, scopes, confirm, .. } = &self.frame.catalog.actions[name];
            rows.push((words.actions, format!("{name}: {} ({})", self.frame.say(title), scopes.join(", "))));
            if self.tool.is_confirmed_by_actions() {
                let always = confirm.always_for.iter().cloned();
                let mut terms = self.approval(&confirm.counter, confirm.from, confirm.from_locations, always);
                if confirm.counts == Counts::Locations {
                    terms[0] += &format!(", {}", words.counts_locations);
                }
                rows.push((words.confirmation, format!("{name}: {}", terms.join(" / "))));
            }
        }
        let mut grouped = IndexMap::<_, Vec<_>>::new();
        rows.into_iter().for_each(|(label, terms)| grouped.entry(label).or_default().push(terms));
        grouped
    }

    fn approval(
        &self,
        counter: &str,
        from: u32,
        locations: Option<u32>,
        always: impl Iterator<Item = String>,
    ) -> Vec<String> {
        let words = self.frame.words;
        let mut terms = vec![words.confirm_from.replacen("{}", &from.to_string(), 1).replace("{}", counter)];
        terms.extend(locations.map(|from| words.confirm_locations.replace("{}", &from.to_string())));
        terms.extend(always.map(|when| words.confirm_always.replace("{}", &when)));
        terms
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
