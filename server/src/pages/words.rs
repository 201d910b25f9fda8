//! Words in both languages. A page holds both, and its switch shows one.

use std::borrow::Cow;

use askama::Template;
use askama::filters::HtmlSafe;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::contract::Text;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Template)]
#[template(ext = "html", config = "server/src/pages/templates/askama.toml")]
#[template(
    source = r#"{% if ja == en %}{{ ja }}{% else %}<span lang="ja">{{ ja }}</span><span lang="en">{{ en }}</span>{% endif %}"#
)]
pub struct Words {
    pub ja: Cow<'static, str>,
    pub en: Cow<'static, str>,
}

// Its own template escapes both texts.
impl HtmlSafe for Words {}

impl From<Text> for Words {
    fn from(text: Text) -> Self {
        t(text.ja, text.en)
    }
}

pub fn t(ja: impl Into<Cow<'static, str>>, en: impl Into<Cow<'static, str>>) -> Words {
    Words { ja: ja.into(), en: en.into() }
}

pub fn my_connections() -> Words {
    t("接続中の AI", "My connections")
}

/// Someone's own text, which is never translated.
pub fn verbatim(text: &str) -> Words {
    t(text.to_owned(), text.to_owned())
}

/// `3 店舗` and `3 stores`.
pub fn count(amount: usize, ja: &str, en: &str) -> Words {
    let digits = number(amount);
    t(format!("{digits} {ja}"), format!("{digits} {en}{}", if amount == 1 { "" } else { "s" }))
}

/// `2,000`.
pub fn number(amount: usize) -> String {
    if amount < 1_000 { amount.to_string() } else { format!("{},{:03}", number(amount / 1_000), amount % 1_000) }
}

/// `月曜日、火曜日` and `Monday, Tuesday`.
pub fn joined(list: &[Words]) -> Words {
    let (ja, en): (Vec<&str>, Vec<&str>) = list.iter().map(|words| (&*words.ja, &*words.en)).unzip();
    t(ja.join("、"), en.join(", "))
}

pub fn day(date: Date) -> Words {
    let weekday = ["月", "火", "水", "木", "金", "土", "日"][date.weekday().to_monday_zero_offset() as usize];
    t(format!("{}({weekday})", date.strftime("%Y年%-m月%-d日")), date.strftime("%a %-d %b %Y").to_string())
}

pub fn moment(instant: Timestamp, zone: &TimeZone) -> Words {
    let local = instant.to_zoned_datetime(zone.clone());
    let Words { ja, en } = day(local.date());
    t(format!("{ja} {}", local.strftime("%H:%M")), format!("{en}, {}", local.strftime("%H:%M %Z")))
}
