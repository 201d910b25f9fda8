//! Suggests a known name for one that is mistyped.

/// More edits than this make a different word: `media_update` is not a typo for `media_delete`.
const MAX_EDITS: usize = 2;

/// The known name that `name` is a typo for: the same words in another case or order, or up to two edits away.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut given = words(shortened(name));
    let joined = given.concat();
    given.sort_unstable();
    let edits = |candidate: &str| {
        let mut words = words(candidate);
        let edits = strsim::osa_distance(&joined, &words.concat());
        words.sort_unstable();
        if words == given { 0 } else { edits }
    };
    let allowed = (joined.chars().count() / 4).min(MAX_EDITS);
    let near = known.map(|candidate| (edits(candidate), candidate)).filter(|(edits, _)| *edits <= allowed);
    near.min_by_key(|(edits, _)| *edits).map(|(_, candidate)| candidate)
}

fn words(name: &str) -> Vec<String> {
    super::scalar::plain(name).split(['_', '-', '.', ' ']).map(str::to_lowercase).collect()
}

/// Truncates an unknown name for an error message.
pub fn shortened(name: &str) -> &str {
    &name[..name.floor_char_boundary(64)]
}
