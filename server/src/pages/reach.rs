//! Shows which accounts a person's grants can reach, if Mappy has said.

use askama::Template;
use askama::filters::HtmlSafe;

use super::words::{Words, count, t};
use crate::backend::Reach;

/// Longer lists of accounts fold after this many.
const MAX_UNFOLDED: usize = 4;

#[derive(Template)]
#[template(path = "reach.html", config = "server/src/pages/templates/askama.toml")]
pub struct ReachView(pub Option<Reach>);

impl HtmlSafe for ReachView {}

fn totals(reach: &Reach) -> Words {
    let (accounts, locations) =
        (count(reach.accounts, "アカウント", "account"), count(reach.locations, "店舗", "store"));
    t(format!("{}・{}", accounts.ja, locations.ja), format!("{}, {}", accounts.en, locations.en))
}

/// The text for the accounts after the first `named`, if there are any.
fn rest(reach: &Reach, named: usize) -> Option<Words> {
    let rest = reach.accounts.checked_sub(named).filter(|rest| *rest > 0 && named > 0)?;
    Some(t(format!("ほか {rest} アカウント"), format!("and {rest} more")))
}
