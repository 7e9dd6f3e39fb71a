//! The minigames: what each asks, and how answers are judged.

use serde::{Deserialize, Serialize};

use super::phrases::{MAX_VOWELS, Phrase, count_vowels};
use crate::Rng;

/// A minigame. `rock_paper_scissors` is the duel; one of the others ends each round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ops", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Minigame {
    /// Take one of four face-down cards. The highest wins.
    Cards,
    /// Take one of four sticks. The longest wins.
    LuckyStick,
    /// Guess a number from 0 to 9. The closest wins.
    Number,
    /// Count the vowels in a phrase shown for a moment. The closest wins.
    Vowels,
    /// Press a key as often as possible in five seconds.
    Race,
    /// Press a key 50 times in as few milliseconds as possible.
    Rockets,
    /// 0 is rock, 1 paper and 2 scissors.
    RockPaperScissors,
}

const RACE_SECONDS: u32 = 5;
const ROCKET_PRESSES: u32 = 50;
/// Cards or sticks on offer.
const CHOICES: usize = 4;

/// What a player is shown before answering.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ops", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Prompt {
    /// What is being played.
    pub game: Minigame,
    /// The lowest answer allowed.
    pub min: u32,
    /// The highest answer allowed.
    pub max: u32,
    /// The cards or sticks that are gone.
    pub taken: Vec<u32>,
    /// For `vowels`: a built-in phrase. It is empty if the game has its own, so prefer [`Prompt::phrase_text`].
    #[serde(skip)]
    pub phrase: Option<&'static str>,
    /// For `vowels`: the phrase to show for a moment.
    #[serde(rename = "phrase", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ops", schema(nullable = false))]
    phrase_text: Option<String>,
    /// For `race`: how long the keys are counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ops", schema(nullable = false))]
    pub seconds: Option<u32>,
    /// For `rockets`: how many presses are timed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ops", schema(nullable = false))]
    pub presses: Option<u32>,
}

/// What a minigame's answers were judged against. The key-pressing games and the duel have none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ops", derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Secret {
    /// The rank of each card, from 1 to 13.
    Cards { cards: [u32; CHOICES] },
    /// The length of each stick, from 1 to 4.
    LuckyStick { sticks: [u32; CHOICES] },
    /// The number to guess.
    Number { number: u32 },
    /// The phrase, and its true count of vowels.
    // A game's own phrase cannot be static, so it comes in `Event::PhraseRevealed`. The operations copy it here.
    Vowels { phrase: &'static str, vowels: u32 },
}

impl Minigame {
    pub(super) const FOR_ROUNDS: [Self; 6] = [
        Self::Cards,
        Self::LuckyStick,
        Self::Number,
        Self::Vowels,
        Self::Race,
        Self::Rockets,
    ];

    /// Whether an answer is an object that nobody else can then take.
    pub(crate) fn is_picking(self) -> bool {
        matches!(self, Self::Cards | Self::LuckyStick)
    }

    pub(super) fn prompt(self, phrase: Phrase<'_>, answers: &[u32]) -> Prompt {
        let (min, max) = match self {
            Self::Cards | Self::LuckyStick => (0, CHOICES as u32 - 1),
            Self::Number => (0, 9),
            Self::Vowels => (0, MAX_VOWELS),
            Self::Race => (0, 200),
            Self::Rockets => (1, 60_000),
            Self::RockPaperScissors => (0, 2),
        };
        Prompt {
            game: self,
            min,
            max,
            taken: if self.is_picking() {
                answers.to_vec()
            } else {
                Vec::new()
            },
            phrase: (self == Self::Vowels).then_some(phrase.built_in_or_empty()),
            phrase_text: (self == Self::Vowels).then(|| phrase.text().to_owned()),
            seconds: (self == Self::Race).then_some(RACE_SECONDS),
            presses: (self == Self::Rockets).then_some(ROCKET_PRESSES),
        }
    }

    pub(super) fn draw_secret(self, phrase: Phrase<'_>, rng: &mut Rng) -> Option<Secret> {
        let mut deal = |highest: u32| {
            let mut values: Vec<u32> = (1..=highest).collect();
            rng.shuffle(&mut values);
            std::array::from_fn(|index| values[index])
        };
        match self {
            Self::Cards => Some(Secret::Cards { cards: deal(13) }),
            Self::LuckyStick => Some(Secret::LuckyStick {
                sticks: deal(CHOICES as u32),
            }),
            Self::Number => Some(Secret::Number {
                number: rng.between(0, 9),
            }),
            Self::Vowels => Some(Secret::Vowels {
                phrase: phrase.built_in_or_empty(),
                vowels: count_vowels(phrase.text()),
            }),
            Self::Race | Self::Rockets | Self::RockPaperScissors => None,
        }
    }

    /// Each answer gets 4 points, less one for every answer that is strictly better.
    pub(super) fn points(self, answers: &[u32], secret: Option<&Secret>) -> Vec<u32> {
        let beats = |one: u32, other: u32| match (secret, self) {
            (Some(Secret::Cards { cards: values } | Secret::LuckyStick { sticks: values }), _) => {
                values[one as usize] > values[other as usize]
            }
            (
                Some(&(Secret::Number { number: truth } | Secret::Vowels { vowels: truth, .. })),
                _,
            ) => one.abs_diff(truth) < other.abs_diff(truth),
            (None, Self::Race) => one > other,
            (None, Self::Rockets) => one < other,
            (None, _) => one == (other + 1) % 3,
        };
        answers
            .iter()
            .map(|&own| 4 - answers.iter().filter(|&&other| beats(other, own)).count() as u32)
            .collect()
    }
}

impl Prompt {
    /// For `vowels`: the phrase to show for a moment, whether it is built in or the game's own.
    pub fn phrase_text(&self) -> Option<&str> {
        self.phrase_text.as_deref()
    }

    pub(super) fn allows(&self, value: u32) -> bool {
        (self.min..=self.max).contains(&value) && !self.taken.contains(&value)
    }
}
