//! A game as a short, URL-safe string.
//!
//! The string is unpadded base64url of: a version byte, that version's content in postcard, and the CRC-32 of
//! both. Version 1 holds a `v1::Save`. Version 2 follows that with the game's own phrases, and is written only for a
//! game that has them. To store more, add a version and keep the reader of every earlier one.

mod contest;
mod v1;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::game::Stage;
use super::{Game, Layout, Player, SetupError};

const FIRST_VERSION: u8 = 1;
const VERSION_WITH_PHRASES: u8 = 2;
/// More than the largest board and the longest phrases need. Refusing by length keeps a forged save from being costly to decode.
const MAX_TEXT_BYTES: usize = 256 * 1024;
/// More coins or stars than a game can produce, and far from overflow.
const MAX_HOLDING: u32 = 1_000_000;

/// Why a string is not a saved game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LoadError {
    #[error("state is cut short or damaged; send it exactly as it was received")]
    Damaged,
    #[error(
        "state has format version {0}, and this release reads versions up to {VERSION_WITH_PHRASES}"
    )]
    Version(u8),
    #[error("state holds a game that cannot be set up: {0}")]
    Setup(#[from] SetupError),
    #[error("state holds a game that play cannot reach: its {0} is impossible")]
    Impossible(&'static str),
}

impl Game {
    /// The whole game, random source included. Whoever holds it can read it, forge it or replay it.
    pub fn save(&self) -> String {
        let save = v1::Save::new(self);
        match self.phrases() {
            Some(phrases) => write(VERSION_WITH_PHRASES, &(save, phrases)),
            None => write(FIRST_VERSION, &save),
        }
    }

    /// Opens what [`Game::save`] wrote, in this release or an earlier one, and checks all of it.
    ///
    /// # Errors
    ///
    /// The text is damaged, comes from a later release, or holds a game that play cannot reach.
    pub fn load(text: &str) -> Result<Self, LoadError> {
        let (save, phrases) = read(text)?;
        save.open(phrases)?.checked()
    }

    /// A save that leaves out the layout and the phrases, for a host that stores those only once.
    #[cfg(feature = "matches")]
    pub(crate) fn save_progress(&self) -> String {
        write(FIRST_VERSION, &v1::Save::without_layout(self))
    }

    /// This game as it was when [`Game::save_progress`] wrote `text`.
    #[cfg(feature = "matches")]
    pub(crate) fn load_progress(&self, text: &str) -> Result<Self, LoadError> {
        let (save, _) = read(text)?;
        save.continue_from(self.clone())?.checked()
    }

    /// Whether its layout is not the classic one, and so has to be saved.
    pub(crate) fn has_own_layout(&self) -> bool {
        *self.board.layout() != Layout::classic()
    }

    fn checked(self) -> Result<Self, LoadError> {
        match self.impossible_part() {
            Some(part) => Err(LoadError::Impossible(part)),
            None => Ok(self),
        }
    }

    fn impossible_part(&self) -> Option<&'static str> {
        let is_sound = |player: &Player| {
            player.cell < self.board.cells().len() && player.coins.max(player.stars) <= MAX_HOLDING
        };
        let stage_is_sound = match &self.stage {
            Stage::Roll(seat) | Stage::Move(seat, _) => *seat < self.players.len(),
            Stage::Contest(contest) => contest::is_possible(contest, self),
            Stage::Over => self.round == self.rounds,
        };
        let checks = [
            ((1..=self.rounds).contains(&self.round), "round"),
            (self.players.iter().all(is_sound), "list of players"),
            (self.board.can_hold_star(self.star), "star"),
            (self.deck.is_part_of_a_stack(), "stack of cards"),
            (stage_is_sound, "pending action"),
        ];
        checks
            .into_iter()
            .find_map(|(holds, part)| (!holds).then_some(part))
    }
}

fn write(version: u8, content: &impl Serialize) -> String {
    let bytes = postcard::to_extend(content, vec![version]);
    seal(bytes.expect("plain data always serialises into a Vec"))
}

fn read(text: &str) -> Result<(v1::Save, Option<Vec<String>>), LoadError> {
    match unseal(text).ok_or(LoadError::Damaged)?.split_first() {
        Some((&FIRST_VERSION, body)) => Ok((decode(body)?, None)),
        Some((&VERSION_WITH_PHRASES, body)) => decode(body).map(|(save, own)| (save, Some(own))),
        Some((&version, _)) => Err(LoadError::Version(version)),
        None => Err(LoadError::Damaged),
    }
}

fn decode<T: DeserializeOwned>(body: &[u8]) -> Result<T, LoadError> {
    match postcard::take_from_bytes(body) {
        Ok((content, [])) => Ok(content),
        _ => Err(LoadError::Damaged),
    }
}

pub(super) fn seal(mut bytes: Vec<u8>) -> String {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    URL_SAFE_NO_PAD.encode(bytes)
}

pub(super) fn unseal(text: &str) -> Option<Vec<u8>> {
    let text = text.trim();
    if text.len() > MAX_TEXT_BYTES {
        return None;
    }
    let bytes = URL_SAFE_NO_PAD.decode(text).ok()?;
    let (content, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(content) == u32::from_le_bytes(*checksum)).then(|| content.to_vec())
}
