//! The phrases of the `vowels` minigame: the built-in ones, or a game's own.

use std::sync::Arc;

use unicode_normalization::char::decompose_canonical;

use super::SetupError;

/// The most phrases that a game may have.
pub const MAX_PHRASES: usize = 100;
/// The longest phrase.
pub const MAX_PHRASE_CHARS: usize = 120;
/// The highest count that a player may answer.
pub(super) const MAX_VOWELS: u32 = 99;

/// Seeds and saves refer to these by place, so the list never changes. None has a `y`, which may or may not
/// be a vowel.
const BUILT_IN: [&str; 16] = [
    "A quiet engine hauls the evening mail",
    "Seven geese argue about a teaspoon",
    "The robot painted all the stairs blue",
    "Our auctioneer queues outside the aquarium",
    "Strict gnomes guard the north bridge",
    "Two kings shuffle in a double corner",
    "Bring an umbrella to the volcano picnic",
    "Marmalade is a poor glue for kites",
    "An idle oboe echoes inside the igloo",
    "Fresh bread trumps gold at dawn",
    "The lighthouse keeper lost her dice again",
    "Nine otters audit the onion harvest",
    "Swift clocks tick in the dusk",
    "A beautiful idea escaped at teatime",
    "Someone mailed a piano to the moon",
    "Each wagon carries one curious pineapple",
];

/// The phrases that a game draws from. Each has 1 to [`MAX_VOWELS`] vowels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Phrases {
    BuiltIn,
    Own(Arc<[String]>),
}

/// One of them.
#[derive(Clone, Copy)]
pub(super) enum Phrase<'a> {
    BuiltIn(&'static str),
    Own(&'a str),
}

impl Phrases {
    pub fn new(own: Option<Vec<String>>) -> Result<Self, SetupError> {
        let Some(own) = own else {
            return Ok(Self::BuiltIn);
        };
        if !(1..=MAX_PHRASES).contains(&own.len()) {
            return Err(SetupError::Phrases(own.len()));
        }
        for (index, phrase) in own.iter().enumerate() {
            if phrase.chars().count() > MAX_PHRASE_CHARS {
                return Err(SetupError::PhraseLength(index));
            }
            let vowels = count_vowels(phrase);
            if !(1..=MAX_VOWELS).contains(&vowels) {
                return Err(SetupError::PhraseVowels { index, vowels });
            }
        }
        Ok(Self::Own(own.into()))
    }

    pub fn own(&self) -> Option<&[String]> {
        match self {
            Self::BuiltIn => None,
            Self::Own(own) => Some(own),
        }
    }

    pub fn count(&self) -> usize {
        self.own().map_or(BUILT_IN.len(), <[String]>::len)
    }

    pub fn get(&self, index: usize) -> Phrase<'_> {
        match self {
            Self::BuiltIn => Phrase::BuiltIn(BUILT_IN[index]),
            Self::Own(own) => Phrase::Own(&own[index]),
        }
    }
}

impl<'a> Phrase<'a> {
    pub fn text(self) -> &'a str {
        match self {
            Self::BuiltIn(text) => text,
            Self::Own(text) => text,
        }
    }

    /// For the public fields that can hold only a built-in phrase.
    pub fn built_in_or_empty(self) -> &'static str {
        match self {
            Self::BuiltIn(text) => text,
            Self::Own(_) => "",
        }
    }
}

/// Counts a, e, i, o and u in either case, with or without accents.
pub(super) fn count_vowels(phrase: &str) -> u32 {
    let mut vowels = 0;
    for letter in phrase.chars() {
        decompose_canonical(letter, |part| {
            vowels += u32::from("aeiou".contains(part.to_ascii_lowercase()));
        });
    }
    vowels
}
