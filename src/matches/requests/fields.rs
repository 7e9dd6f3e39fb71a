//! Splits a JSON object, because some fields of a request are the match's and the others are the game's.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde::ser::{Serialize, Serializer};
use serde_json::value::RawValue;

/// Those that are not null, in order. A key that is given twice stays so, for the next parser to refuse.
pub(super) struct Fields(Vec<(String, Box<RawValue>)>);

impl Fields {
    /// Removes the fields that have one of `names`, and returns them as a JSON object.
    pub fn take(&mut self, names: &[impl AsRef<str>]) -> String {
        let taken = self
            .0
            .extract_if(.., |(key, _)| names.iter().any(|name| name.as_ref() == key));
        Self(taken.collect()).into_json()
    }

    pub fn first_key(&self) -> Option<&str> {
        self.0.first().map(|(key, _)| key.as_str())
    }

    pub fn into_json(self) -> String {
        serde_json::to_string(&self).expect("the fields were read from JSON")
    }
}

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, Option<Box<RawValue>>>()? {
            self.0.extend(value.map(|value| (key, value)));
        }
        Ok(self)
    }
}
