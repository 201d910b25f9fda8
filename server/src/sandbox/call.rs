//! What a tool's function knows about the request, apart from its input.

use std::cell::Cell;

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::assertion::Caller;
use super::db::Db;
use super::paging::{Order, Paging};
use super::refusal::Answer;
use super::report::Links;
use super::tenancy::{Account, Locations};
use crate::contract::{DateTime, ErrorCode, Language, Tool};

const MAX_ROWS: usize = 100;

/// A request whose assertion and scopes have been checked.
pub struct Request {
    pub tool: &'static Tool,
    pub caller: Caller,
    pub language: Language,
    /// The host and port by which the sandbox was reached.
    pub host: String,
    pub now: Timestamp,
    pub input: Value,
}

pub struct Call<'a> {
    pub db: Db<'a>,
    pub request: &'a Request,
    pub links: &'a Links,
    /// Absent when an admin names nobody.
    pub account: Option<Account>,
    /// The account's locations, or those of all the accounts of an admin who names nobody.
    pub locations: Locations,
    paging: Paging,
    next_cursor: Cell<Option<String>>,
}

impl<'a> Call<'a> {
    /// Reads the inputs that all tools share, and refuses an account that the caller may not act for.
    pub fn new(db: Db<'a>, request: &'a Request, links: &'a Links) -> Answer<Self> {
        let Request { input, caller, tool, .. } = request;
        let account = caller.principal.account(db, input["user_id"].as_i64())?;
        let locations = match &account {
            Some(account) => Locations::of(db, &[account.id])?,
            None if tool.about_principal => Locations::of(db, &caller.principal.reach(db)?)?,
            None => return Err(ErrorCode::UserRequired.into()),
        };
        let paging = Paging::new(input["cursor"].as_str(), input["limit"].as_i64(), MAX_ROWS)?;
        Ok(Self { db, request, links, account, locations, paging, next_cursor: Cell::default() })
    }

    pub fn account(&self) -> Answer<&Account> {
        Ok(self.account.as_ref().ok_or(ErrorCode::UserRequired)?)
    }

    /// The accounts that the caller may act for.
    pub fn reach(&self) -> Answer<Vec<i64>> {
        self.request.caller.principal.reach(self.db)
    }

    /// The locations that the call is about.
    pub fn target(&self, location_id: Option<i64>, group_id: Option<i64>) -> Answer<Vec<i64>> {
        self.locations.target(self.db, location_id, group_id)
    }

    /// The rows of the page asked for. The next page's cursor is sent beside the data.
    pub fn page<T: DeserializeOwned>(&self, select: &str, order: Order, params: &Value) -> Answer<Vec<T>> {
        let page = self.paging.page(self.db, select, order, params)?;
        self.next_cursor.set(page.next_cursor);
        Ok(serde_json::from_value(page.rows.into())?)
    }

    pub fn next_cursor(&self) -> Option<String> {
        self.next_cursor.take()
    }

    pub fn now(&self) -> Timestamp {
        self.request.now
    }

    pub fn say(&self, ja: &str, en: &str) -> String {
        self.request.language.choose(ja, en)
    }
}

pub fn instant(written: &DateTime) -> Answer<Timestamp> {
    Ok(written.0.parse()?)
}
