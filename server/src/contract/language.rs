//! The `LANGUAGE` setting.

use super::{Listing, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    Ja,
    En,
    Both,
}

impl Language {
    pub fn say(self, text: Text) -> String {
        self.choose(text.ja, text.en)
    }

    pub fn choose(self, ja: &str, en: &str) -> String {
        match self {
            Self::Ja => ja.to_owned(),
            Self::Both if ja != en => format!("{ja} / {en}"),
            Self::En | Self::Both => en.to_owned(),
        }
    }

    pub fn listing(self, listing: Listing) -> &'static str {
        match self {
            Self::Ja => listing.ja,
            Self::En => listing.en,
            Self::Both => listing.both,
        }
    }

    pub fn accept_language(self) -> &'static str {
        match self {
            Self::Ja => "ja",
            Self::En => "en",
            Self::Both => "ja, en",
        }
    }
}
