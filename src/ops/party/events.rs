//! The events of an action, as a reply or a match's log shows them.

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};

use crate::party::Event;

/// The library's `Secret` cannot hold a game's own phrase, so this copies it there from the event before.
pub(crate) struct Events(pub Vec<Event>);

impl Serialize for Events {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.len()))?;
        let mut previous = None;
        for event in &self.0 {
            if let Some(Event::PhraseRevealed { phrase }) = previous.replace(event) {
                let mut scored = serde_json::to_value(event).map_err(S::Error::custom)?;
                scored["secret"]["phrase"] = phrase.as_str().into();
                list.serialize_element(&scored)?;
            } else {
                list.serialize_element(event)?;
            }
        }
        list.end()
    }
}
