//! Search text as the catalog promises it: width, kana, case, spaces and kinds of dash make no difference.

use rusqlite::Connection;
use rusqlite::functions::FunctionFlags;
use unicode_normalization::UnicodeNormalization;

use crate::schema::DASHES;

const PART_ENDINGS: &str = "都道府県郡市区町村,、，";

/// Gives SQL `fold(text)`, and `has_words(text, query)`: whether each word of the query is in the text.
pub fn add_functions(connection: &Connection) -> rusqlite::Result<()> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    connection
        .create_scalar_function("fold", 1, flags, |call| Ok(call.get::<Option<String>>(0)?.as_deref().map(fold)))?;
    connection.create_scalar_function("has_words", 2, flags, |call| {
        let (text, query) = (fold(&call.get::<String>(0)?), call.get::<Option<String>>(1)?.unwrap_or_default());
        Ok(query.split_whitespace().all(|word| text.contains(&fold(word))))
    })
}

/// Whether each word of the query is in the address from its start, or from the start of one of its parts. So 京都
/// finds 京都府 and not 東京都.
pub fn is_in_address(address: &str, query: &str) -> bool {
    let (mut folded, mut starts) = (String::new(), Vec::new());
    for part in address.split_inclusive(|char: char| char.is_whitespace() || PART_ENDINGS.contains(char)) {
        starts.push(folded.len());
        folded.push_str(&fold(part));
    }
    let words: Vec<String> = query.split_whitespace().map(fold).filter(|word| !word.is_empty()).collect();
    !words.is_empty() && words.iter().all(|word| starts.iter().any(|start| folded[*start..].starts_with(word)))
}

/// The same steps as the Laravel package's `Search::fold`.
fn fold(text: &str) -> String {
    let is_unseen = |char: char| {
        char.is_whitespace()
            || matches!(char, '\u{200B}'..='\u{200F}' | '\u{FEFF}' | '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}')
    };
    // A voicing mark that was typed apart can join its kana once the space before it has gone.
    let joined = text.nfkc().filter(|char| !is_unseen(*char)).nfc();
    let unified = joined.flat_map(char::to_lowercase).map(|char| match char {
        'ぁ'..='ゖ' | 'ゝ' | 'ゞ' => char::from_u32(u32::from(char) + 0x60).unwrap_or(char),
        '〜' => '~',
        _ if DASHES.contains(&char) => '-',
        _ => char,
    });
    unified.collect()
}
