//! A tool as a server offers it when it is set to an earlier phase.

use std::collections::BTreeSet;

use super::{Rule, Schema, Tool};

impl Tool {
    /// What clients see of it at a phase. The backend's side is left whole.
    pub fn at_phase(&self, phase: u8) -> Tool {
        let mut tool = self.clone();
        // Rules may mention the common inputs, which only `arguments` has.
        tool.arguments = self.arguments.at_phase(phase);
        tool.input = tool.arguments.clone();
        tool.input.retain(|name| self.input.properties.contains_key(name));
        (tool.output, tool.meta) = (self.output.at_phase(phase), self.meta.at_phase(phase));
        let row = tool.row().cloned().unwrap_or_default();
        let fields = tool.arguments.properties.get_mut("fields").filter(|_| self.takes_fields);
        tool.takes_fields = fields.is_some();
        if let Some(name) = fields.and_then(|fields| fields.items.as_deref_mut()) {
            name.choices.retain(|name| row.properties.contains_key(name));
        }
        tool
    }

    /// The phases after its own that add something to it, or to the preview that it shares with other writes.
    pub fn later_phases(&self, preview: &Schema) -> BTreeSet<u8> {
        let roots = [&self.arguments, &self.output, &self.meta].into_iter().chain(self.is_write().then_some(preview));
        let phases = roots.flat_map(Schema::walk).flat_map(|(_, schema)| {
            let placeholders = schema.placeholders.values().map(|placeholder| placeholder.phase);
            placeholders.chain(schema.phase).chain(schema.before.map(|bound| bound.phase))
        });
        phases.filter(|phase| *phase > self.phase).collect()
    }
}

impl Schema {
    pub fn at_phase(&self, phase: u8) -> Schema {
        let mut schema = self.clone();
        schema.go_back_to(phase);
        schema
    }

    fn go_back_to(&mut self, phase: u8) {
        if let Some(bound) = self.before.filter(|bound| phase < bound.phase) {
            self.max_items = Some(bound.max_items);
        }
        self.placeholders.retain(|_, placeholder| placeholder.phase <= phase);
        self.properties.retain(|_, field| field.phase.is_none_or(|first| first <= phase));
        self.properties.values_mut().chain(self.items.as_deref_mut()).for_each(|part| part.go_back_to(phase));
        for rule in std::mem::take(&mut self.rules) {
            self.keep_what_applies(rule);
        }
    }

    /// Adds a rule less the fields that are gone. A choice that has one field left makes it required.
    fn keep_what_applies(&mut self, mut rule: Rule) {
        let exists = |path: &String| self.field(path).is_some();
        let applies = match &mut rule {
            Rule::AtMostOne(paths) | Rule::ExactlyOne(paths) | Rule::AtLeastOne(paths) => {
                paths.retain(exists);
                paths.len() > 1
            }
            Rule::Ordered(ends) => ends.iter().all(exists),
            Rule::RequiresWhen { when, fields } | Rule::ForbidsWhen { when, fields } => {
                fields.retain(exists);
                exists(&when.field) && !fields.is_empty()
            }
            Rule::WarnWhen { when, .. } => exists(&when.field),
        };
        match rule {
            _ if applies => self.rules.push(rule),
            Rule::ExactlyOne(paths) | Rule::AtLeastOne(paths) => match &*paths {
                [] => {}
                // `required` cannot say that a boolean is true, or that a nested field is given.
                [only] if self.properties.get(only).is_some_and(|field| field.ty != super::Type::Boolean) => {
                    self.required.push(only.clone());
                    self.required.sort_by_key(|name| self.properties.get_index_of(name));
                    self.required.dedup();
                }
                _ => self.rules.push(Rule::ExactlyOne(paths)),
            },
            _ => {}
        }
    }
}
