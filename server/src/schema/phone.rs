//! Phone numbers, judged by the numbering plans of Google's libphonenumber.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use phonenumber::Metadata;
use phonenumber::metadata::DATABASE;
use regex::Regex;

use super::Findings;
use super::path::Path;
use super::shape::Wording;
use crate::contract::Fault;

/// New ranges open more often than a server is updated, so a number outside the known ones is not refused.
static UNASSIGNED: LazyLock<Wording> = LazyLock::new(|| Wording {
    ja: "使われていない番号帯の電話番号があります。番号をご確認ください。".into(),
    en: "A phone number is in a range that is not known to be in use. Check it.".into(),
});

/// A number without `+` is read as one of `region`.
pub fn check(text: &str, region: &str, path: &Path, findings: &mut Findings) {
    let region = region.parse().ok().filter(|_| !text.starts_with('+'));
    let possible = phonenumber::parse(region, text).ok().filter(|number| {
        let (plans, digits) = (DATABASE.by_code(&number.code().value()), number.national().to_string());
        plans.into_iter().flatten().any(|plan| fits(plan, &digits))
    });
    match possible {
        Some(number) if number.is_valid() => {}
        Some(_) => findings.warn(&UNASSIGNED),
        None => findings.fault(Fault::new(
            path,
            "電話番号として成り立ちません。市外局番からすべての桁を、海外の番号は + と国番号から指定してください。",
            "No phone has this number. Give every digit from the area code on, or from + and the country code if abroad.",
        )),
    }
}

/// The library's own `is_match` looks only at a number's start, and so lets extra digits through.
fn fits(plan: &Metadata, digits: &str) -> bool {
    // One call may hold thousands of numbers, and there are only about 250 plans.
    static COMPILED: LazyLock<Mutex<HashMap<String, Option<Regex>>>> = LazyLock::new(Mutex::default);
    let pattern = plan.descriptors().general().national_number().as_str();
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    let whole =
        compiled.entry(pattern.to_owned()).or_insert_with(|| Regex::new(&format!("(?x-u)^(?:{pattern})$")).ok());
    whole.as_ref().is_some_and(|whole| whole.is_match(digits))
}
