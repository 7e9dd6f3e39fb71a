//! The parts of a request that an operation reads.

use bytes::Bytes;

use super::{ApiError, Code};

/// What a host has received.
pub struct Input<'a> {
    /// Only the operations on files and pictures read it.
    pub query: Query<'a>,
    /// The whole body, decompressed. A job on a file keeps it.
    pub body: Bytes,
}

impl Input<'_> {
    /// A request with no query.
    pub fn body(body: impl Into<Bytes>) -> Self {
        Self {
            query: Query(""),
            body: body.into(),
        }
    }
}

/// The part of an address after `?`.
#[derive(Clone, Copy)]
pub struct Query<'a>(pub &'a str);

impl Query<'_> {
    /// The value of `key`, unless it is blank. Other keys are left for proxies and caches.
    pub(crate) fn parameter(self, key: &str) -> Result<Option<String>, ApiError> {
        let pairs = form_urlencoded::parse(self.0.as_bytes());
        let mut values = pairs.filter(|(name, value)| name == key && !value.trim().is_empty());
        let first = values.next();
        if values.any(|other| first.as_ref() != Some(&other)) {
            return Err(ApiError::at(
                key,
                Code::ConflictingFields,
                format!("{key} is given twice"),
            ));
        }
        Ok(first.map(|(_, value)| value.into_owned()))
    }

    /// Whether `key` is there, even with a blank value.
    #[cfg(feature = "server")]
    pub(crate) fn has(self, key: &str) -> bool {
        form_urlencoded::parse(self.0.as_bytes()).any(|(name, _)| name == key)
    }

    /// The value of `key` as true or false. A key with no value, as in `?flip`, is true.
    pub(crate) fn switch(self, key: &str) -> Result<Option<bool>, ApiError> {
        let Some(text) = self.parameter(key)? else {
            return Ok(self.0.split('&').any(|pair| pair == key).then_some(true));
        };
        match text.trim().to_ascii_lowercase().as_str() {
            "true" | "1" | "yes" | "on" => Ok(Some(true)),
            "false" | "0" | "no" | "off" => Ok(Some(false)),
            _ => Err(ApiError::at(
                key,
                Code::InvalidValue,
                format!("{key} is true or false"),
            )),
        }
    }
}
