//! The kinds of draughts. To add one, write its [`Definition`] beside those of its family, and give
//! it a line in the list below.

mod english;
mod frisian;
mod international;
mod mediterranean;
mod russian;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::draws::{Draws, MAX_ENDINGS};
use super::generate::Generator;
use super::geometry::Grid;
use super::rules::{Fixed, Rules};
use super::{Notation, Position, Side, Square};
use crate::text::excerpt;

/// All that makes one variant differ from another.
struct Definition {
    id: &'static str,
    name: &'static str,
    /// Other names that are read, in lower case, with no spaces and without the word for the game.
    aliases: &'static [&'static str],
    /// Its number in PDN. Those from 96 are lidraughts's own.
    game_type: u8,
    notation: Notation,
    first_player: Side,
    /// The rows that each side's men fill, counted from its own edge.
    start_rows: Range<i32>,
    rules: Rules,
    draws: Draws,
    /// The rules in a few sentences, for a player.
    summary: &'static str,
}

macro_rules! variants {
    ($($variant:ident => $definition:path,)*) => {
        /// A kind of draughts.
        ///
        /// ```
        /// use tablero::draughts::Variant;
        ///
        /// let variant: Variant = "10x10".parse()?;
        /// assert_eq!((variant, variant.opening().legal_moves().len()), (Variant::International, 9));
        /// # Ok::<(), tablero::draughts::UnknownVariant>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum Variant {
            $($variant,)*
        }

        impl Variant {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
        }

        const COUNT: usize = Variant::ALL.len();
        static DEFINITIONS: [Definition; COUNT] = [$($definition,)*];
        static GENERATORS: [Generator; COUNT] = [$({
            struct Compiled;
            impl Fixed for Compiled {
                const RULES: Rules = $definition.rules;
            }
            assert!($definition.draws.endings.len() <= MAX_ENDINGS);
            Generator::new::<Compiled>()
        },)*];
    };
}

variants! {
    English => english::ENGLISH,
    Casual => english::CASUAL,
    International => international::INTERNATIONAL,
    Brazilian => russian::BRAZILIAN,
    Russian => russian::RUSSIAN,
    Pool => russian::POOL,
    Spanish => mediterranean::SPANISH,
    Italian => mediterranean::ITALIAN,
    Czech => english::CZECH,
    Thai => english::THAI,
    Turkish => mediterranean::TURKISH,
    Frisian => frisian::FRISIAN,
    Frysk => frisian::FRYSK,
    Antidraughts => international::ANTIDRAUGHTS,
    Breakthrough => international::BREAKTHROUGH,
    Portuguese => mediterranean::PORTUGUESE,
}

impl Variant {
    #[inline(always)]
    const fn definition(self) -> &'static Definition {
        &DEFINITIONS[self as usize]
    }

    /// What the API calls it, such as `russian`. It is also how it is displayed.
    pub fn id(self) -> &'static str {
        self.definition().id
    }

    /// What a player calls it, such as `Russian draughts`.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// Its rules in a few sentences.
    pub fn summary(self) -> &'static str {
        self.definition().summary
    }

    /// Its `GameType` in PDN. Casual checkers shares that of English.
    pub fn game_type(self) -> u8 {
        self.definition().game_type
    }

    /// How it writes squares.
    pub fn notation(self) -> Notation {
        self.definition().notation
    }

    /// The side that moves first.
    pub fn first_player(self) -> Side {
        self.definition().first_player
    }

    /// Cells along one side of its board, light ones included.
    pub fn size(self) -> usize {
        self.grid().layout.size() as usize
    }

    /// The squares that are played on, by number.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (1..).map_while(move |number| Square::new(self, number))
    }

    /// The start of a game.
    pub const fn opening(self) -> Position {
        let Definition {
            first_player,
            start_rows,
            rules,
            ..
        } = self.definition();
        let (layout, size) = (rules.grid.layout, rules.grid.layout.size());
        let black = layout.rows(start_rows.start, start_rows.end);
        let white = layout.rows(size - start_rows.end, size - start_rows.start);
        let (own, enemy) = match first_player {
            Side::Black => (black, white),
            Side::White => (white, black),
        };
        Position {
            own,
            enemy,
            ..Position::empty(self, *first_player)
        }
    }

    /// The variant whose trained weights it plays with.
    pub(super) fn trained_as(self) -> Self {
        match self {
            Self::Portuguese => Self::Spanish,
            _ => self,
        }
    }

    #[inline(always)]
    pub(super) fn rules(self) -> &'static Rules {
        &self.definition().rules
    }

    #[inline(always)]
    pub(super) fn grid(self) -> Grid {
        self.definition().rules.grid
    }

    #[inline(always)]
    pub(super) fn draws(self) -> &'static Draws {
        &self.definition().draws
    }

    #[inline(always)]
    pub(super) fn generator(self) -> &'static Generator {
        &GENERATORS[self as usize]
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

/// A name that no variant has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a variant; they are {ids}",
    ids = Variant::ALL.iter().map(|variant| variant.id()).collect::<Vec<_>>().join(", ")
)]
pub struct UnknownVariant(String);

impl FromStr for Variant {
    type Err = UnknownVariant;

    /// Reads an id, a name, another common name or a `GameType` number, in any letter case.
    fn from_str(text: &str) -> Result<Self, UnknownVariant> {
        let shown = excerpt(text.trim());
        let mut key = shown.to_lowercase().replace('×', "x");
        key.retain(char::is_alphanumeric);
        let game_type = shown.parse().ok();
        let short = key
            .strip_suffix("draughts")
            .or(key.strip_suffix("checkers"))
            .unwrap_or(&key);
        let is_meant = |variant: &Self| {
            let Definition { id, aliases, .. } = variant.definition();
            let is_called = |name: &str| *id == name || aliases.contains(&name);
            is_called(&key) || is_called(short) || game_type == Some(variant.game_type())
        };
        Self::ALL
            .iter()
            .copied()
            .find(is_meant)
            .ok_or(UnknownVariant(shown))
    }
}
