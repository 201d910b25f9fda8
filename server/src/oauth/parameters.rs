//! A query or a form, read as RFC 6749 says: an empty value is no value, and a repeated name is an error.

use super::{Code, Error};

pub struct Parameters(Vec<(String, String)>);

impl Parameters {
    pub fn parse(encoded: &[u8]) -> Self {
        Self(
            form_urlencoded::parse(encoded)
                .filter(|(_, value)| !value.is_empty())
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
        )
    }

    /// For the few names that may repeat.
    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(given, _)| given == name).map(|(_, value)| value.as_str())
    }

    pub fn optional(&self, name: &'static str) -> Result<Option<&str>, Error> {
        let mut values = self.all(name);
        match (values.next(), values.next()) {
            (value, None) => Ok(value),
            _ => Err(Code::InvalidRequest.because(format!("{name} is given more than once."))),
        }
    }

    pub fn required(&self, name: &'static str) -> Result<&str, Error> {
        self.optional(name)?.ok_or_else(|| Code::InvalidRequest.because(format!("{name} is missing.")))
    }
}
