//! Dates and times of day as Japanese writes them, after full-width characters have become ASCII.

use std::borrow::Cow;
use std::sync::LazyLock;

use jiff::civil::Date;
use regex::Regex;

const HOUR: u32 = 3_600;
/// Each era's name and initial, and the year before its first.
const ERAS: [(&str, &str, i16); 3] = [("令和", "R", 2018), ("平成", "H", 1988), ("昭和", "S", 1925)];
/// What a keyboard in Japanese mode gives for a hyphen.
pub const DASHES: [char; 8] = ['‐', '‑', '‒', '–', '—', '―', '−', 'ー'];

/// The date at the start of a text, and what follows it: `2026/12/5`, `令和8年12月5日(土)`, `R8.12.5`.
/// A weekday that is not the date's own shows that one of the two is wrong.
pub fn date(text: &str) -> Option<(Date, String)> {
    static FORM: LazyLock<Regex> = LazyLock::new(|| {
        let year = "(?:([0-9]{4})|(令和|平成|昭和|[RHSrhs]) ?(元|[1-9][0-9]?|0[1-9]))";
        let weekday = r"(?: ?\(([月火水木金土日])(?:曜日?)?\)| ?([月火水木金土日])曜日?)?";
        let pattern = format!("^{year} ?[-/.年] ?([0-9]{{1,2}}) ?[-/.月] ?([0-9]{{1,2}})( ?日)?{weekday}(.*)$");
        Regex::new(&pattern).expect("a valid pattern")
    });
    let text = in_digits(text).replace(DASHES, "-");
    let parts = FORM.captures(&text)?;
    let year = match parts.get(2).map(|era| era.as_str()) {
        None => parts[1].parse().ok()?,
        Some(era) => {
            let (.., before) =
                ERAS.iter().find(|(name, initial, _)| era == *name || era.eq_ignore_ascii_case(initial))?;
            before + parts[3].replace('元', "1").parse::<i16>().ok()?
        }
    };
    let date = Date::new(year, parts[4].parse().ok()?, parts[5].parse().ok()?).ok()?;
    let own_weekday = ["月", "火", "水", "木", "金", "土", "日"][date.weekday().to_monday_zero_offset() as usize];
    let (weekday, rest) = (parts.get(7).or(parts.get(8)), &parts[9]);
    // Without a mark between them, there is no telling where the day ends and the hour begins.
    let runs_on = parts.get(6).or(weekday).is_none() && rest.starts_with(|char: char| char.is_ascii_digit());
    (weekday.is_none_or(|weekday| weekday.as_str() == own_weekday) && !runs_on).then(|| (date, rest.to_owned()))
}

/// `18時`, `午後6時半`, `6:30 pm` or `翌2時` as seconds since midnight. Hours after midnight on the next day are 24 and up.
pub fn seconds_of_day(text: &str) -> Option<u32> {
    static FORM: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            "(?x)^(?<next>翌日?の?)?(?:(?<part>午前|午後|早朝|朝|昼|夕方|深夜|夜|am|pm)の?)?(?<hours>[0-9]{1,2})
            (?<rest>:(?<minutes>[0-9]{2})(?::(?<seconds>[0-9]{2}))?
                   |時(?:(?<ja_minutes>[0-9]{1,2}分|[0-9]{2})(?:(?<ja_seconds>[0-9]{1,2})秒)?)?)?
            (?<suffix>am|pm)?$";
        Regex::new(pattern).expect("a valid pattern")
    });
    let text = in_digits(text).to_ascii_lowercase().replace(' ', "").replace("正午", "12時").replace("時半", "時30分");
    let found = FORM.captures(&text)?;
    let group = |name: &str| found.name(name).map(|group| group.as_str());
    let sixtieths = |name: &str, or: &str| {
        let digits = group(name).or(group(or)).unwrap_or("0").trim_end_matches('分');
        digits.parse::<u32>().ok().filter(|number| *number < 60)
    };
    let part = match (group("part"), group("rest"), group("suffix")) {
        // A bare number, or two parts of the day.
        (_, None, None) | (Some(_), _, Some(_)) => return None,
        (part, _, suffix) => part.or(suffix),
    };
    let hours = hours_of_day(part, found["hours"].parse().ok()?)?;
    let hours = if group("next").is_some() { Some(hours + 24).filter(|hours| *hours < 48)? } else { hours };
    Some(hours * HOUR + sixtieths("minutes", "ja_minutes")? * 60 + sixtieths("seconds", "ja_seconds")?)
}

/// 午前12時 and 午後12時 are not read: each is noon to some people and midnight to others.
fn hours_of_day(part: Option<&str>, hours: u32) -> Option<u32> {
    Some(match (part, hours) {
        (None, 0..48) | (Some("午前"), 0..12) | (Some("朝" | "早朝"), 3..12) | (Some("昼"), 10..16) => hours,
        (Some("午後" | "pm"), 13..24) | (Some("夕方"), 15..20) | (Some("夜" | "深夜"), 17..30) => hours,
        (Some("午後"), 0..=11) | (Some("昼"), 1..4) | (Some("夕方"), 3..8) | (Some("夜"), 6..=12) => hours + 12,
        (Some("深夜"), 10..=12) => hours + 12,
        (Some("深夜"), 0..6) => hours + 24,
        (Some("am"), 0..=12) => hours % 12,
        (Some("pm"), 0..=12) => hours % 12 + 12,
        _ => return None,
    })
}

/// Kanji numerals as digits, by place (`二〇二六`) or by tens (`二十五`).
fn in_digits(text: &str) -> Cow<'_, str> {
    const DIGITS: &str = "〇一二三四五六七八九";
    static TENS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("([一二三四五六七八九])?十([一二三四五六七八九])?|[〇一二三四五六七八九]").expect("a valid pattern")
    });
    let digit = |kanji: &str| DIGITS.find(kanji).unwrap_or_default() / '一'.len_utf8();
    TENS.replace_all(text, |number: &regex::Captures| {
        let place = |group: usize, absent: usize| number.get(group).map_or(absent, |kanji| digit(kanji.as_str()));
        if number[0].contains('十') { place(1, 1) * 10 + place(2, 0) } else { digit(&number[0]) }.to_string()
    })
}
