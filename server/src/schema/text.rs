//! What a write's text may hold. A person approves what they can see, so nothing in it may be invisible.

use std::sync::LazyLock;

use regex::Regex;

use super::path::Path;
use super::shape::Shape;
use crate::contract::Fault;

/// Controls, and all that Unicode tells a screen not to draw.
const INVISIBLE: &str =
    r"[\p{Cc}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\p{Zl}\p{Zp}\x{FFF9}-\x{FFFC}--\t\n]";

/// Where an invisible character is part of something that is seen.
const SEQUENCES: &[&str] = &[
    r"\r\n",
    // The flag of a subdivision, such as Scotland: a country and up to four more letters, as tags.
    r"\x{1F3F4}[\x{E0061}-\x{E007A}]{2}[\x{E0030}-\x{E0039}\x{E0061}-\x{E007A}]{1,4}\x{E007F}",
    // An emoji, or several that are joined into one.
    r"\p{Extended_Pictographic}[\x{FE0E}\x{FE0F}\p{Emoji_Modifier}]{0,2}
      (?:\x{200D}\p{Extended_Pictographic}[\x{FE0E}\x{FE0F}\p{Emoji_Modifier}]{0,2})*",
    // Keycaps, and the variants of other signs.
    r"[\p{Symbol}\p{Punctuation}\p{Number}][\x{FE00}-\x{FE0F}]",
    // The variants of a kanji, which many family and place names need.
    r"\p{Ideographic}[\x{FE00}-\x{FE0F}\x{E0100}-\x{E01EF}]",
    // Scripts that spell with joiners, or with Mongolian's selectors.
    r"[\p{Arabic}\p{Syriac}\p{Nko}\p{Mongolian}\p{Devanagari}\p{Bengali}\p{Gurmukhi}\p{Gujarati}\p{Oriya}\p{Tamil}
       \p{Telugu}\p{Kannada}\p{Malayalam}\p{Sinhala}\p{Tibetan}\p{Myanmar}\p{Khmer}--\p{Default_Ignorable_Code_Point}]
      [\p{Mark}--\p{Default_Ignorable_Code_Point}]*[\x{200C}\x{200D}\x{180B}-\x{180F}]",
    // Scripts without spaces mark where a line may break.
    r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}--\p{Default_Ignorable_Code_Point}]\x{200B}",
];

pub fn fault(text: &str, shape: &Shape, path: &Path) -> Option<Fault> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\(?:n|u[0-9A-Fa-f]{4})").expect("a valid pattern"));
    if let Some((position, char)) = first_invisible(text) {
        let code = u32::from(char);
        return Some(Fault::new(
            path,
            format!("{position} 文字目に、表示されない文字 U+{code:04X} があります。取り除いてください。"),
            format!("Character {position} is U+{code:04X}, which cannot be seen. Remove it."),
        ));
    }
    if let Some(escape) = ESCAPE.find(text).map(|found| found.as_str()) {
        return Some(Fault::new(
            path,
            format!(
                "{escape} がそのまま表示されてしまいます。改行や文字そのものを送ってください。記号としての \\ は全角の ＼ にします。"
            ),
            format!(
                "{escape} would be shown as it stands. Send the line break or character itself; write a real backslash as ＼."
            ),
        ));
    }
    (shape.single_line && text.contains(['\n', '\t']))
        .then(|| Fault::new(path, "改行やタブを含めず、1 行にしてください。", "Must be one line, without tabs."))
}

/// With its position, counted in characters from 1.
fn first_invisible(text: &str) -> Option<(usize, char)> {
    static ANY: LazyLock<Regex> = LazyLock::new(|| Regex::new(INVISIBLE).expect("a valid pattern"));
    static STRAY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!("(?x){}|({INVISIBLE})", SEQUENCES.join("|"))).expect("a valid pattern"));
    // Most text has none at all, and never needs the larger pattern.
    ANY.find(text)?;
    let stray = STRAY.captures_iter(text).find_map(|found| found.get(1))?;
    Some((text[..stray.start()].chars().count() + 1, stray.as_str().chars().next()?))
}
