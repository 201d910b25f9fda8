//! Tells a rule that refuses calls which used to pass from one that only governs new fields and values.

use std::mem::discriminant;

use crate::model::{Condition, Rule, Schema};

/// Whether every value that `object` allows is sure to meet `rule`, a rule of `other`. False if unsure.
pub fn is_met_by_all_of(object: &Schema, rule: &Rule, other: &Schema) -> bool {
    // A field that `object` lacks is still given when `other` fills in a default.
    let can_be_given = |path: &String| {
        object.field(path).is_some()
            || other.field(path).and_then(|field| field.default.as_ref()).is_some_and(|default| *default != false)
    };
    let possible = |paths: &[String]| paths.iter().filter(|path| can_be_given(path)).cloned().collect::<Vec<_>>();
    let is_required = |path: &String| object.is_required(path);
    let mut known = object.rules.iter();
    match rule {
        Rule::WarnWhen { .. } => true,
        Rule::Ordered(ends) => possible(ends).len() < 2,
        Rule::AtMostOne(paths) => {
            let paths = possible(paths);
            paths.len() < 2
                || known
                    .any(|known| matches!(known, Rule::AtMostOne(all) | Rule::ExactlyOne(all) if within(&paths, all)))
        }
        Rule::ExactlyOne(paths) => match &*possible(paths) {
            [only] => is_required(only),
            paths => {
                known.any(|known| matches!(known, Rule::ExactlyOne(all) if within(paths, all) && within(all, paths)))
            }
        },
        Rule::AtLeastOne(paths) => {
            paths.iter().any(is_required)
                || known.any(
                    |known| matches!(known, Rule::AtLeastOne(some) | Rule::ExactlyOne(some) if within(some, paths)),
                )
        }
        Rule::RequiresWhen { when, .. } | Rule::ForbidsWhen { when, .. } if !can_be_given(&when.field) => true,
        Rule::RequiresWhen { when, fields } => {
            fields.iter().all(|field| is_required(field) || is_covered(when, &conditions(object, rule, field), object))
        }
        Rule::ForbidsWhen { when, fields } => {
            possible(fields).iter().all(|field| is_covered(when, &conditions(object, rule, field), object))
        }
    }
}

/// The conditions under which `object` already does to `field` what a rule like `kind` does.
fn conditions<'a>(object: &'a Schema, kind: &Rule, field: &String) -> Vec<&'a Condition> {
    let alike = object.rules.iter().filter(|rule| discriminant(*rule) == discriminant(kind));
    let condition = |rule: &'a Rule| match rule {
        Rule::RequiresWhen { when, fields } | Rule::ForbidsWhen { when, fields } if fields.contains(field) => {
            Some(when)
        }
        _ => None,
    };
    alike.filter_map(condition).collect()
}

/// Whether one of `known` holds for each value of `object` for which `condition` does.
pub fn is_covered(condition: &Condition, known: &[&Condition], object: &Schema) -> bool {
    let on_field = || known.iter().filter(|known| known.field == condition.field);
    if on_field().any(|known| *known == condition || (known.among.is_empty() && known.matches.is_none())) {
        return true;
    }
    let choices = object.field(&condition.field).map_or(&[][..], |field| &field.element().choices);
    let mut possible = condition.among.iter().filter(|value| choices.is_empty() || choices.contains(value));
    !condition.among.is_empty() && possible.all(|value| on_field().any(|known| known.among.contains(value)))
}

fn within(some: &[String], all: &[String]) -> bool {
    some.iter().all(|path| all.contains(path))
}
