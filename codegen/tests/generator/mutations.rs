//! No catalog, however mangled, panics the generator: it gets placed faults, or else every artifact.

use std::cell::Cell;

use mappy_mcp_codegen::{check, diff};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;

use crate::*;

const WORDS: &[&str] = &[
    "",
    " ",
    "self",
    "Self",
    "crate",
    "a_b",
    "aB",
    "A",
    "x1",
    "1x",
    "日本語",
    "a.b",
    "a[]",
    "{self}",
    "/",
    "~0",
    "\"",
    "\\",
    "\n",
    "\u{202e}",
    "object",
    "array",
    "clock",
    "date-time",
    "never",
    "preview",
    "since",
    "user_id",
    "book",
    "write_sync",
];
const SYNTAX: &[&str] = &[
    "{", "}", "[", "]", ": ", ",", "\n", "\t", "- ", "&a ", "*a", "!", "|", "'", "#", "---\n", "\u{feff}", "\0", "あ",
    "　",
];

/// Runs `cases` mutants, or as many as PROPTEST_CASES says, and returns how many were sound and how many faulty.
fn survive(cases: u32, mutants: impl Strategy<Value = Sources>) -> (u32, u32) {
    let cases = Config::default().cases.max(cases);
    let config = Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() };
    let (original, sound) = (library().catalog(), Cell::new(0));
    let outcome = TestRunner::new(config).run(&mutants.prop_map(Quiet), |Quiet(sources)| {
        match check(&sources) {
            Ok(catalog) => {
                sound.set(sound.get() + 1);
                prop_assert!(everything(&catalog).iter().all(|artifact| !artifact.text.is_empty()));
                diff::markdown("main", &diff::compare(&original, &catalog));
                prop_assert!(diff::compare(&catalog, &catalog).is_empty());
            }
            Err(faults) => {
                prop_assert!(!faults.0.is_empty());
                prop_assert!(
                    faults.0.iter().all(|fault| sources.files.contains_key(&fault.file) && !fault.help.is_empty())
                );
                prop_assert!(faults.to_string().contains(&faults.0[0].file));
            }
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    (sound.get(), cases - sound.get())
}

/// Shows only the files that differ from the library's.
struct Quiet(Sources);

impl std::fmt::Debug for Quiet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let original = library().0.files;
        let mut changed = self.0.files.iter().filter(|(path, bytes)| original[*path] != **bytes);
        changed.try_for_each(|(path, bytes)| writeln!(f, "{path}:\n{}", String::from_utf8_lossy(bytes)))
    }
}

#[test]
fn mangled_text_never_panics() {
    let original = library().0;
    let splice = (any::<Index>(), 0..12usize, select(SYNTAX), any::<bool>());
    let mutants = (any::<Index>(), prop::collection::vec(splice, 1..3)).prop_map(move |(file, splices)| {
        let mut sources = original.clone();
        let bytes = sources.files.values_mut().nth(file.index(original.files.len())).unwrap();
        for (place, length, insert, keeps_text) in splices {
            let start = place.index(bytes.len() + 1);
            let end = if keeps_text { start } else { (start + length).min(bytes.len()) };
            bytes.splice(start..end, insert.bytes());
        }
        sources
    });
    let (sound, faulty) = survive(300, mutants);
    assert!(sound > 5 && faulty > 100, "{sound} sound, {faulty} faulty");
}

/// Every pointer into a value, the value's own last.
fn pointers(value: &Value, at: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(map) => {
            map.iter().map(|(key, child)| (key.replace('~', "~0").replace('/', "~1"), child)).collect()
        }
        Value::Array(list) => list.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect(),
        _ => vec![],
    };
    let below = children.into_iter().flat_map(|(step, child)| pointers(child, format!("{at}/{step}")));
    below.collect::<Vec<_>>().into_iter().chain([at]).collect()
}

#[test]
fn rearranged_values_never_panic() {
    let original = library();
    let files: Vec<(String, Value)> =
        original.0.files.keys().map(|path| (path.clone(), original.value(path))).collect();
    let places: Vec<(usize, String)> = (0..files.len())
        .flat_map(|file| pointers(&files[file].1, String::new()).into_iter().map(move |pointer| (file, pointer)))
        .collect();
    let parts: Vec<(String, Value)> = (places.iter())
        .map(|(file, pointer)| {
            (pointer.rsplit('/').next().unwrap().to_owned(), files[*file].1.pointer(pointer).unwrap().clone())
        })
        .collect();
    let odd = [
        json!(null),
        json!(-1),
        json!(0),
        json!(1e300),
        json!(u64::MAX),
        json!(0.5),
        json!(true),
        json!([]),
        json!({}),
    ];
    let mutation = (select(places), 0..7, select(parts.clone()), select(WORDS), select(odd.to_vec()), any::<Index>());
    let mutants = prop::collection::vec(mutation, 1..3).prop_map(move |mutations| {
        let (mut files, mut draft) = (files.clone(), original.clone());
        for ((file, pointer), kind, (key, part), word, odd, pick) in mutations {
            let (path, root) = &mut files[file];
            let Some(value) = root.pointer_mut(&pointer) else { continue };
            match (kind, value) {
                (0, Value::Object(map)) if !map.is_empty() => {
                    let key = map.keys().nth(pick.index(map.len())).unwrap().clone();
                    map.shift_remove(&key);
                }
                (1, Value::Object(map)) if !map.is_empty() => {
                    let copy = map.values().nth(pick.index(map.len())).unwrap().clone();
                    map.insert(word.to_owned(), copy);
                }
                (2, Value::Object(map)) => drop(map.insert(key, part)),
                (0..=2, Value::Array(list)) => list.push(word.into()),
                (3, value) => *value = odd,
                (4, value) => *value = part,
                (_, Value::String(text)) if kind < 6 => *text = word.to_owned(),
                (_, value) => {
                    // What another place has under the same key is the likeliest to get past the first checks.
                    let alike: Vec<_> = parts.iter().filter(|(key, _)| pointer.ends_with(key)).collect();
                    *value = pick.get(&alike).1.clone();
                }
            }
            draft = draft.put(path, format!("{root:#}"));
        }
        draft.0
    });
    let (sound, faulty) = survive(400, mutants);
    assert!(sound > 40 && faulty > 100, "{sound} sound, {faulty} faulty");
}
