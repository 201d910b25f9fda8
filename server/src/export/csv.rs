//! CSV as Excel opens it by double click. A CSV has no types, so Excel guesses: text that it would run or change is
//! marked.

use std::fs::File;
use std::io::Write;

use anyhow::Result;
use csv::{Terminator, WriterBuilder};

use super::cell::Cell;
use super::spool::Sheet;

/// Without it, Japanese Excel reads the file as Shift_JIS.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Excel shows a longer number as 1.23E+11, and saves it so.
const MAX_SHOWN_DIGITS: usize = 11;
const MAX_FORMULA_TEXT: usize = 255;

pub fn write(sheet: Sheet, file: &mut File) -> Result<()> {
    file.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut out = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(file);
    out.write_record(sheet.headings.iter().map(|heading| &heading.text))?;
    for cells in sheet.rows {
        out.write_record(cells?.into_iter().map(field))?;
    }
    Ok(out.flush()?)
}

fn field(cell: Cell) -> String {
    match cell {
        Cell::Empty => String::new(),
        Cell::Bool(flag) => flag.to_string().to_uppercase(),
        Cell::Number(number) if number.as_u64().is_some() => text(number.to_string(), false),
        Cell::Number(number) => number.to_string(),
        Cell::Date(date) => date.to_string(),
        Cell::DateTime(at) => at.strftime("%Y-%m-%d %H:%M:%S").to_string(),
        Cell::Text { text: value, is_untrusted } => text(value, is_untrusted),
    }
}

/// `="0012"` shows as 0012, and is used only for digits and their separators. An apostrophe shows, but is no formula.
fn text(text: String, is_untrusted: bool) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    match is_taken_for_a_number(&text) {
        true if !is_untrusted && text.len() <= MAX_FORMULA_TEXT => format!("=\"{text}\""),
        true => format!("'{text}"),
        false if is_formula => format!("'{text}"),
        false => text,
    }
}

/// Whether Excel would read a number or a date, and show something else: 0012, 2026-11, 1E5 or a long id.
fn is_taken_for_a_number(text: &str) -> bool {
    let is_kept = text.len() <= MAX_SHOWN_DIGITS && text.parse::<u64>().is_ok_and(|number| number.to_string() == text);
    let is_part = |char: char| matches!(char, '0'..='9' | '０'..='９' | '-' | '.' | ',' | '/' | ':' | 'E' | 'e' | ' ');
    !is_kept && text.starts_with(char::is_numeric) && text.chars().all(is_part)
}
