//! Positions and moves as Hub writes them.
//!
//! The protocol defines only the 10 x 10 board. On the others, this follows pydraughts: a position lists the squares from
//! the top left, with the side that moves first at the bottom, and calls that side White.

use super::HubError;
use crate::Point;
use crate::draughts::{self, Game, Move, Position, Side, Square, Variant};
use crate::text::excerpt;

/// How the squares of a move are numbered. On the 10 x 10 board both are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// The variant's own numbers, or from a1 where squares have names. pydraughts 0.6 uses this.
    Standard,
    /// In the order of a position's squares. pydraughts 0.5.7 uses this.
    TopLeft,
}

/// Reads and writes the positions and moves of one variant.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Notation {
    pub variant: Variant,
    pub numbering: Numbering,
}

impl Notation {
    /// The game that a `pos` line describes.
    ///
    /// # Errors
    ///
    /// The position cannot be read, or a move is not legal.
    pub fn read_game(self, pos: &str, moves: &str) -> Result<Game, HubError> {
        let mut game = Game::new(self.read_position(pos)?);
        for text in moves.split_whitespace() {
            let played = self.read_move(&game.position(), text)?;
            game.play_move(&played)
                .map_err(|error| HubError(error.to_string()))?;
        }
        Ok(game)
    }

    /// A step is `from-to`. A capture is `from`, `to` and each captured piece, with an `x` between them.
    pub fn write_move(self, played: &Move) -> String {
        let numbers: Vec<String> = self.numbers(played).iter().map(usize::to_string).collect();
        numbers.join(if played.is_capture() { "x" } else { "-" })
    }

    fn read_position(self, pos: &str) -> Result<Position, HubError> {
        let (variant, size) = (self.variant, self.variant.size());
        let is_turned = variant.first_player() == Side::Black;
        let mut letters = pos.chars();
        let turn = match letters.next() {
            Some('W') => variant.first_player(),
            Some('B') => variant.first_player().opponent(),
            _ => {
                return Err(HubError(
                    "pos must start with the side to move, W or B".into(),
                ));
            }
        };
        let (letters, needed): (Vec<char>, _) = (letters.collect(), variant.squares().count());
        if letters.len() != needed {
            return Err(HubError(format!(
                "pos has {} squares, but {variant} has {needed}; check the parameter variant",
                letters.len()
            )));
        }
        let mut cells = vec!['0'; size * size];
        for square in variant.squares() {
            let Point { row, col } = square.point();
            cells[row as usize * size + col as usize] =
                match (letters[self.place(square)], is_turned) {
                    ('e', _) => '0',
                    ('w', false) | ('b', true) => 'w',
                    ('b', false) | ('w', true) => 'b',
                    ('W', false) | ('B', true) => 'W',
                    ('B', false) | ('W', true) => 'B',
                    (other, _) => {
                        return Err(HubError(format!(
                            "pos has {other:?}; a square is w, b, W, B or e"
                        )));
                    }
                };
        }
        Position::from_diagram(variant, &String::from_iter(cells), turn)
            .map_err(|error| HubError(error.to_string()))
    }

    fn read_move(self, position: &Position, text: &str) -> Result<Move, HubError> {
        let refusal = |reason| HubError(format!("the move '{}' {reason}", excerpt(text)));
        let numbers: Result<Vec<usize>, _> = text.split(['-', 'x']).map(str::parse).collect();
        let Some(mut numbers) = numbers.ok().filter(|numbers| numbers.len() >= 2) else {
            return Err(refusal("cannot be read"));
        };
        numbers[2..].sort_unstable();
        // The captured pieces may be left out.
        let is_meant = |legal: &Move| {
            let own = self.numbers(legal);
            own == numbers || own[..2] == numbers
        };
        let mut meant = position.legal_moves().into_iter().filter(is_meant);
        let first = meant
            .next()
            .ok_or_else(|| refusal("is not legal; check the parameters variant and numbering"))?;
        if meant.any(|other| self.numbers(&other) != self.numbers(&first)) {
            return Err(refusal(
                "needs its captured pieces, as several captures fit",
            ));
        }
        Ok(first)
    }

    /// From, to, and then the captured pieces in ascending order.
    fn numbers(self, played: &Move) -> Vec<usize> {
        let squares = [played.from(), played.to()]
            .into_iter()
            .chain(played.captures());
        let mut numbers: Vec<usize> = squares.map(|square| self.number(square)).collect();
        numbers[2..].sort_unstable();
        numbers
    }

    fn number(self, square: Square) -> usize {
        match (self.numbering, self.variant.notation()) {
            (Numbering::TopLeft, _) => self.place(square) + 1,
            (Numbering::Standard, draughts::Notation::Numbers) => square.number().into(),
            (Numbering::Standard, draughts::Notation::Names) => {
                let Point { row, col } = square.point();
                self.place_of_cell(self.variant.size() - 1 - row as usize, col as usize) + 1
            }
        }
    }

    /// The index of a square's letter in a position.
    fn place(self, square: Square) -> usize {
        let Point { row, col } = square.point();
        let place = self.place_of_cell(row as usize, col as usize);
        match self.variant.first_player() {
            Side::White => place,
            Side::Black => self.variant.squares().count() - 1 - place,
        }
    }

    /// Counts the squares that are played on, row by row.
    fn place_of_cell(self, row: usize, col: usize) -> usize {
        let size = self.variant.size();
        let cells_per_square = size * size / self.variant.squares().count();
        (row * size + col) / cells_per_square
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::Variant::{English, International, Russian, Turkish};
    use crate::testing::{any_rng, for_all};
    use Numbering::{Standard, TopLeft};

    fn opening(men: usize, empty: usize, edge: usize) -> String {
        let [edge, black, empty, white] = [("e", edge), ("b", men), ("e", empty), ("w", men)]
            .map(|(letter, count)| letter.repeat(count));
        format!("W{edge}{black}{empty}{white}{edge}")
    }

    #[test]
    fn first_moves_are_numbered_as_each_client_numbers_them() {
        for (variant, pos, played, standard, top_left) in [
            (International, opening(20, 10, 0), "32-28", "32-28", "32-28"),
            (English, opening(12, 8, 0), "11-15", "11-15", "22-18"),
            (Russian, opening(12, 8, 0), "c3-d4", "10-14", "22-18"),
            (Turkish, opening(16, 16, 8), "a3-a4", "17-25", "41-33"),
        ] {
            for (numbering, text) in [(Standard, standard), (TopLeft, top_left)] {
                let game = Notation { variant, numbering }
                    .read_game(&pos, text)
                    .unwrap();
                assert_eq!(game.positions()[0], variant.opening());
                assert_eq!(game.moves()[0].to_string(), played);
            }
        }
    }

    #[test]
    fn a_written_move_is_read_as_one_with_the_same_result() {
        for_all(60, any_rng(), |mut rng| {
            let (variant, numbering) = (
                rng.pick(Variant::ALL).unwrap(),
                rng.pick(&[Standard, TopLeft]).unwrap(),
            );
            let (notation, mut game) = (
                Notation { variant, numbering },
                Game::new(variant.opening()),
            );
            while game.moves().len() < 100
                && let Some(played) = rng.pick(&game.position().legal_moves())
            {
                let before = game.position();
                let read = notation
                    .read_move(&before, &notation.write_move(&played))
                    .unwrap();
                game.play_move(&played).unwrap();
                assert_eq!(before.play_move(&read), Ok(game.position()));
            }
        });
    }

    #[test]
    fn captured_pieces_come_in_any_order_and_are_needed_only_to_choose() {
        let notation = Notation {
            variant: International,
            numbering: Standard,
        };
        let read = |fen, text| {
            let position = Position::from_fen(International, fen).unwrap();
            notation
                .read_move(&position, text)
                .map(|played| notation.write_move(&played))
        };
        for text in ["38x18x32x22", "38x18x22x32", "38x18"] {
            assert_eq!(read("W:W38:B22,32", text).unwrap(), "38x18x22x32");
        }
        let position = Position::from_fen(International, "W:WK4:B13,20,32,37").unwrap();
        for (text, reason) in [
            ("4x15", "several"),
            ("4x15x13", "not legal"),
            ("4", "cannot be read"),
        ] {
            let HubError(message) = notation.read_move(&position, text).unwrap_err();
            assert!(message.contains(reason), "{message}");
        }
    }
}
