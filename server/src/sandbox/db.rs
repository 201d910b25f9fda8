//! SQLite with serde on both sides, so that a query can be a tool's whole body.
//!
//! Parameters come from a JSON object: `:name` binds its member `name`, an array or object as JSON text. A row fills
//! the fields that its columns name, and a suffix says how: `"at:time"` is Unix seconds to be written in the local
//! zone, `"hours:json"` is JSON text, and `"closed:bool"` is 0 or 1.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, anyhow};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rusqlite::types::ValueRef;
use rusqlite::{CachedStatement, Connection, TransactionBehavior};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::refusal::Answer;
use super::search;
use crate::schema::time;

const MAX_IDLE_READERS: usize = 8;

/// One writer at a time, beside any number of readers.
pub struct Database {
    path: PathBuf,
    zone: TimeZone,
    writer: Mutex<Connection>,
    readers: Mutex<Vec<Connection>>,
}

impl Database {
    pub fn open(path: &Path, zone: &TimeZone) -> rusqlite::Result<Self> {
        let writer = connect(path)?;
        writer.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
        Ok(Self { path: path.into(), zone: zone.clone(), writer: Mutex::new(writer), readers: Mutex::default() })
    }

    /// Runs `work` on one snapshot, through a connection that cannot write.
    pub fn read<T>(&self, work: impl FnOnce(Db) -> Answer<T>) -> Answer<T> {
        let idle = self.readers.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut connection = match idle {
            Some(connection) => connection,
            None => {
                let connection = connect(&self.path)?;
                connection.execute_batch("PRAGMA query_only = ON")?;
                connection
            }
        };
        let answer = transact(&mut connection, TransactionBehavior::Deferred, &self.zone, work);
        let mut readers = self.readers.lock().unwrap_or_else(PoisonError::into_inner);
        if readers.len() < MAX_IDLE_READERS {
            readers.push(connection);
        }
        answer
    }

    /// Runs `work` in a transaction, which any refusal rolls back.
    pub fn write<T>(&self, work: impl FnOnce(Db) -> Answer<T>) -> Answer<T> {
        self.writer().commit(work)
    }

    /// Keeps other writers out for as long as it is held, across several transactions.
    pub fn writer(&self) -> Writer<'_> {
        Writer { connection: self.writer.lock().unwrap_or_else(PoisonError::into_inner), zone: &self.zone }
    }
}

pub struct Writer<'a> {
    connection: MutexGuard<'a, Connection>,
    zone: &'a TimeZone,
}

impl Writer<'_> {
    pub fn commit<T>(&mut self, work: impl FnOnce(Db) -> Answer<T>) -> Answer<T> {
        transact(&mut self.connection, TransactionBehavior::Immediate, self.zone, work)
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(path)?;
    search::add_functions(&connection)?;
    connection.set_prepared_statement_cache_capacity(128);
    connection.execute_batch("PRAGMA temp_store = MEMORY")?;
    Ok(connection)
}

pub fn transact<T>(
    connection: &mut Connection,
    behavior: TransactionBehavior,
    zone: &TimeZone,
    work: impl FnOnce(Db) -> Answer<T>,
) -> Answer<T> {
    let transaction = connection.transaction_with_behavior(behavior)?;
    let answer = work(Db { connection: &transaction, zone })?;
    transaction.commit()?;
    Ok(answer)
}

/// An open transaction.
#[derive(Clone, Copy)]
pub struct Db<'a> {
    connection: &'a Connection,
    pub zone: &'a TimeZone,
}

impl Db<'_> {
    pub fn rows(&self, sql: &str, params: &Value) -> Answer<Vec<Value>> {
        let mut statement = self.prepare(sql, params)?;
        let labels: Vec<String> = statement.column_names().map(String::from).collect();
        let mut found = statement.raw_query();
        let mut rows = Vec::new();
        while let Some(row) = found.next()? {
            let member = |(index, label): (usize, &String)| {
                let (name, kind) = label.split_once(':').unwrap_or((label, ""));
                Ok((name.to_owned(), self.decode(row.get_ref(index)?, kind)?))
            };
            rows.push(labels.iter().enumerate().map(member).collect::<Answer>()?);
        }
        Ok(rows)
    }

    pub fn all<T: DeserializeOwned>(&self, sql: &str, params: &Value) -> Answer<Vec<T>> {
        Ok(serde_json::from_value(self.rows(sql, params)?.into())?)
    }

    pub fn first<T: DeserializeOwned>(&self, sql: &str, params: &Value) -> Answer<Option<T>> {
        Ok(self.rows(sql, params)?.into_iter().next().map(serde_json::from_value).transpose()?)
    }

    /// The row of a query that always has one.
    pub fn row(&self, sql: &str, params: &Value) -> Answer {
        Ok(self.rows(sql, params)?.into_iter().next().with_context(|| format!("no row from {sql}"))?)
    }

    pub fn one<T: DeserializeOwned>(&self, sql: &str, params: &Value) -> Answer<T> {
        Ok(serde_json::from_value(self.row(sql, params)?)?)
    }

    /// The values of a query with one column.
    pub fn column<T: DeserializeOwned>(&self, sql: &str, params: &Value) -> Answer<Vec<T>> {
        Ok(serde_json::from_value(self.rows(sql, params)?.into_iter().map(only_member).collect())?)
    }

    /// The value of a query that always has one row and one column.
    pub fn value<T: DeserializeOwned>(&self, sql: &str, params: &Value) -> Answer<T> {
        Ok(serde_json::from_value(only_member(self.row(sql, params)?))?)
    }

    /// Returns how many rows changed.
    pub fn run(&self, sql: &str, params: &Value) -> Answer<usize> {
        Ok(self.prepare(sql, params)?.raw_execute()?)
    }

    pub fn run_script(&self, sql: &str) -> Answer<()> {
        Ok(self.connection.execute_batch(sql)?)
    }

    pub fn day_of(&self, instant: Timestamp) -> Date {
        self.zone.to_datetime(instant).date()
    }

    /// The first second of a local day.
    pub fn start_of(&self, day: Date) -> Answer<i64> {
        Ok(day.to_zoned_datetime(self.zone.clone())?.timestamp().as_second())
    }

    /// The first and last second of a period of local days, either end of which may be open.
    pub fn seconds_of(&self, since: Option<Date>, until: Option<Date>) -> (i64, i64) {
        // A day at the edge of the calendar has no instant, and is treated as an open end.
        let first = since.and_then(|day| self.start_of(day).ok());
        let beyond = until.and_then(|day| self.start_of(day.tomorrow().ok()?).ok());
        (first.unwrap_or(i64::MIN), beyond.map_or(i64::MAX, |second| second - 1))
    }

    fn prepare(&self, sql: &str, params: &Value) -> Answer<CachedStatement<'_>> {
        let mut statement = self.connection.prepare_cached(sql)?;
        for index in 1..=statement.parameter_count() {
            let name = statement.parameter_name(index).unwrap_or_default().trim_start_matches(':');
            match params.get(name).with_context(|| format!("no value for :{name} in {sql}"))? {
                Value::Null => statement.raw_bind_parameter(index, rusqlite::types::Null),
                Value::Bool(flag) => statement.raw_bind_parameter(index, flag),
                Value::Number(number) if number.is_i64() => statement.raw_bind_parameter(index, number.as_i64()),
                Value::Number(number) => statement.raw_bind_parameter(index, number.as_f64()),
                Value::String(text) => statement.raw_bind_parameter(index, text),
                json => statement.raw_bind_parameter(index, json.to_string()),
            }?;
        }
        Ok(statement)
    }

    fn decode(&self, stored: ValueRef, kind: &str) -> Answer {
        Ok(match (stored, kind) {
            (ValueRef::Null, _) => Value::Null,
            (ValueRef::Integer(number), "") => number.into(),
            (ValueRef::Integer(flag), "bool") => (flag != 0).into(),
            (ValueRef::Integer(second), "time") => time::show(Timestamp::from_second(second)?, self.zone).into(),
            (ValueRef::Real(number), "") => number.into(),
            (ValueRef::Text(text), "") => String::from_utf8_lossy(text).into(),
            (ValueRef::Text(text), "json") => serde_json::from_slice(text)?,
            _ => return Err(anyhow!("cannot read {} as {kind:?}", stored.data_type()).into()),
        })
    }
}

fn only_member(row: Value) -> Value {
    let Value::Object(members) = row else { return row };
    members.into_values().next().unwrap_or_default()
}
