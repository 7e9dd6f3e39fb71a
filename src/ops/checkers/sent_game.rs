//! A whole game in a request, with its tags, its result and its annotations.

use std::fmt;

use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::annotations::{self, PdnNote, PdnVariation, Unread};
use super::setup::{Moves, Setup, from_fen, replay};
use super::variants::Variant;
use crate::Budget;
use crate::draughts::pdn::{self, Annotations, MAX_TAGS, Outcome, TagError};
use crate::draughts::{Engine, Game, JumpBudget, Knowledge, Review, Status};
use crate::ops::json::parse;
use crate::ops::lenient::TOO_MANY;
use crate::ops::{ApiError, Code};

/// A game as an import returns it. Unknown keys are ignored.
#[derive(Deserialize, ToSchema)]
pub(super) struct PdnExportGame<'a> {
    /// Numbers are also read as values.
    #[schema(value_type = Option<indexmap::IndexMap<String, String>>)]
    tags: Option<Tags>,
    /// The default is what the tags name, or else the request's `variant`.
    #[schema(value_type = Option<String>)]
    variant: Option<Variant>,
    /// The starting position. The default is the `FEN` tag, or else the opening.
    fen: Option<String>,
    #[schema(value_type = Option<Vec<String>>, max_items = 2000)]
    moves: Option<Moves>,
    /// `1-0` (the side that moves first won), `0-1`, `1/2-1/2`, `0-0` or `*`. The default is the
    /// `Result` tag, or else `*`.
    result: Option<String>,
    #[serde(borrow)]
    #[schema(value_type = Option<Vec<PdnVariation>>)]
    variations: Unread<'a>,
    #[serde(borrow)]
    #[schema(value_type = Option<Vec<PdnNote>>)]
    notes: Unread<'a>,
    // The keys that people try for notes. They get a warning, where other unknown keys get none.
    #[schema(ignore, value_type = Option<String>)]
    comment: Option<IgnoredAny>,
    #[schema(ignore, value_type = Option<String>)]
    comments: Option<IgnoredAny>,
}

#[derive(Default)]
struct Tags(Vec<(String, String)>);

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Tags {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of tag names and their text")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
            let text = match value.get().bytes().next() {
                Some(b'n') => continue,
                Some(b'-' | b'0'..=b'9') => Some(value.get().to_owned()),
                _ => serde_json::from_str(value.get()).ok(),
            };
            // This only bounds memory. The exact count is checked on writing.
            if self.0.len() == 2 * MAX_TAGS {
                return Err(A::Error::custom(format!(
                    "{TOO_MANY}; at most {MAX_TAGS} are allowed"
                )));
            }
            let not_text = || {
                A::Error::custom(format!(
                    "the value of {:?} must be text",
                    crate::text::excerpt(&name)
                ))
            };
            let text = text.ok_or_else(not_text)?;
            self.0.push((name, text));
        }
        Ok(self)
    }
}

/// A game whose moves are legal, and whose tags can be written.
pub(crate) struct CheckedGame {
    pub tags: Vec<(String, String)>,
    pub game: Game,
    pub outcome: Outcome,
    pub annotations: Annotations,
    pub has_misplaced_comments: bool,
}

fn borrowed(tags: &[(String, String)]) -> Vec<(&str, &str)> {
    tags.iter()
        .map(|(name, value)| (name.as_str(), value.as_str()))
        .collect()
}

fn find_tag<'a>(tags: &'a [(String, String)], wanted: &str) -> Option<&'a str> {
    let found = tags
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(wanted));
    found.map(|(_, value)| value.as_str())
}

/// The game of a request that takes either the fields of `/checkers/play`, or `game`.
pub(super) fn whole_or_set_up(
    whole: Option<&RawValue>,
    setup: Setup,
) -> Result<CheckedGame, ApiError> {
    let Some(whole) = whole else {
        return setup.into_game().map(CheckedGame::of_moves);
    };
    let given = [
        ("fen", setup.fen.is_some()),
        ("board", setup.board.is_some()),
        ("player", setup.player.is_some()),
        ("moves", setup.moves.is_some()),
    ];
    if let Some((field, _)) = given.into_iter().find(|&(_, is_given)| is_given) {
        return Err(ApiError::conflict(field, "game"));
    }
    parse(whole.get())
        .and_then(|game: PdnExportGame<'_>| {
            game.check(Some(Variant(setup.variant)), &mut JumpBudget::for_game())
        })
        .map_err(|error| error.within("game"))
}

impl PdnExportGame<'_> {
    pub fn check(
        self,
        default_variant: Option<Variant>,
        jump_budget: &mut JumpBudget,
    ) -> Result<CheckedGame, ApiError> {
        let Tags(tags) = self.tags.unwrap_or_default();
        let tag = |name| find_tag(&tags, name);

        let outcome = match self.result {
            Some(result) => Outcome::parse(&result).ok_or_else(|| {
                ApiError::at(
                    "result",
                    Code::InvalidValue,
                    "result is 1-0, 0-1, 1/2-1/2, 0-0 or *",
                )
            })?,
            None => tag("Result").and_then(Outcome::parse).unwrap_or_default(),
        };
        let fen = self
            .fen
            .as_deref()
            .or_else(|| tag("FEN").filter(|fen| !fen.trim().is_empty()));
        // An unknown `GameType` is refused with the other tags.
        let declared = pdn::declared_variant(tag("GameType"), tag("Variant")).unwrap_or_default();
        let variant =
            Variant::or_english(self.variant.or(declared.map(Variant)).or(default_variant));
        let start = fen.map_or(Ok(variant.opening()), |fen| {
            from_fen(variant, fen, jump_budget)
        })?;
        let game = replay(start, self.moves, jump_budget)?;
        let annotations = annotations::from_wire(self.variations, self.notes)?;
        pdn::check_tags(&borrowed(&tags), variant).map_err(|error| match error {
            TagError::GameType(..) => ApiError::at("tags", Code::UnsupportedGameType, error),
            TagError::TooMany => ApiError::at("tags", Code::LimitExceeded, error),
            TagError::Name(_) | TagError::Twice(_) => {
                ApiError::at("tags", Code::InvalidValue, error)
            }
        })?;
        Ok(CheckedGame {
            tags,
            game,
            outcome,
            annotations,
            has_misplaced_comments: self.comment.or(self.comments).is_some(),
        })
    }
}

impl CheckedGame {
    /// A game that has only its moves. It has a result if they end it.
    pub(super) fn of_moves(game: Game) -> Self {
        let outcome = match game.status() {
            Status::Playing => Outcome::Unknown,
            Status::Drawn(_) => Outcome::Drawn,
            Status::Won(winner, _) if winner == game.variant().first_player() => {
                Outcome::FirstPlayerWon
            }
            Status::Won(..) => Outcome::SecondPlayerWon,
        };
        Self {
            tags: Vec::new(),
            game,
            outcome,
            annotations: Annotations::default(),
            has_misplaced_comments: false,
        }
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        find_tag(&self.tags, name)
    }

    /// The name of the player of `side`, if the tags give one.
    #[cfg(feature = "server")]
    pub fn player(&self, side: crate::draughts::Side) -> Option<&str> {
        let name = self.tag(&side.to_string())?.trim();
        (!matches!(name, "" | "?")).then_some(name)
    }

    /// Reviews it, and adds the review to its annotations.
    pub fn annotate(&mut self, knowledge: Knowledge, budget: Budget<'_>) -> Review {
        let review =
            Engine::with_knowledge(knowledge).review_with_result(&self.game, self.outcome, budget);
        review.add_to(&mut self.annotations);
        if self.tag("Annotator").is_none() && self.tags.len() < MAX_TAGS {
            self.tags.push(("Annotator".into(), "Tablero".into()));
        }
        review
    }

    /// Appends it to `file`, and says what was left out.
    pub fn write(&self, file: &mut String, jump_budget: &mut JumpBudget) -> Vec<String> {
        let tags = borrowed(&self.tags);
        let left_out = pdn::write_within(
            file,
            &tags,
            &self.game,
            self.outcome,
            &self.annotations,
            jump_budget,
        )
        .expect("the tags have been checked");
        let mut left_out: Vec<String> = left_out.iter().map(ToString::to_string).collect();
        if self.has_misplaced_comments {
            left_out.push(
                "comments were left out; send them as notes, each {line, ply, comment}".into(),
            );
        }
        left_out
    }
}
