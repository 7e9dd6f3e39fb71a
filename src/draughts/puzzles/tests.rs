use super::finder::Finder;
use super::from_game::GamePuzzles;
use super::*;
use crate::Budget;
use crate::draughts::Variant::{English, International, Russian};
use crate::draughts::tests::{game, position};
use crate::draughts::{Engine, Game, Strength, best_lines};

const INTERNATIONAL_START: &str = "W:W31-50:B1-20";

fn written(puzzle: &Puzzle) -> String {
    let moves: Vec<String> = puzzle.solution.iter().map(ToString::to_string).collect();
    moves.join(" ")
}

fn puzzle_at(variant: Variant, fen: &str) -> Option<Puzzle> {
    let mut finder = Finder {
        engine: Engine::new(),
        budget: Budget::unlimited(),
    };
    let start = position(variant, fen);
    finder
        .may_be_puzzle(start, 5000)
        .then(|| finder.prove(start))?
}

#[test]
fn a_game_gives_its_shot_once_and_says_whether_it_was_played() {
    for (reply, was_found) in [
        ("23-29 34x23 17-22 28x17 19x26", true),
        ("12-18", false),
        ("", false),
    ] {
        let game = game(
            International,
            INTERNATIONAL_START,
            &format!("32-28 18-23 37-32 {reply}"),
        );
        let GamePuzzles {
            puzzles,
            skipped_plies,
        } = puzzles_in(&game, Engine::new(), Budget::unlimited());
        assert_eq!((puzzles.len(), skipped_plies), (1, 0), "{reply}");
        assert_eq!((puzzles[0].ply, puzzles[0].was_found), (3, was_found));
        let puzzle = &puzzles[0].puzzle;
        assert!(
            written(puzzle).starts_with("23-29 3") && puzzle.solution.len() == 5,
            "{}",
            written(puzzle)
        );
        assert_eq!(puzzle.themes, [Theme::Sacrifice, Theme::MultipleCapture]);
    }
}

#[test]
fn a_game_with_no_time_gives_no_puzzle_and_says_so() {
    let game = game(International, INTERNATIONAL_START, "32-28 18-23 37-32");
    let found = puzzles_in(&game, Engine::new(), Budget::unlimited().at_most(100_000));
    assert_eq!((found.puzzles.len(), found.skipped_plies), (0, 1));
}

#[test]
fn a_hanging_piece_and_a_choice_of_wins_are_no_puzzles() {
    let two_for_one = puzzle_at(English, "W:W22,27,31:B14,15").map(|puzzle| written(&puzzle));
    assert_eq!(two_for_one, None);
    assert_eq!(puzzle_at(English, "W:W22,23,32:B18,1,2"), None);
    assert_eq!(puzzle_at(English, "W:WK22,K23:B4,5"), None);
}

#[test]
fn a_seed_gives_one_puzzle_whose_moves_stand_alone() {
    for (variant, difficulty) in [(English, 1), (International, 3), (Russian, 2)] {
        let make = |seed| new_puzzle(variant, difficulty, seed, Budget::unlimited()).unwrap();
        let puzzle = make(1);
        assert_eq!(puzzle, make(1));
        assert_ne!(puzzle.start, make(2).start);
        assert_eq!(
            (puzzle.difficulty, puzzle.themes[0]),
            (difficulty, Theme::Sacrifice)
        );
        assert!(puzzle.solution.len() >= 3 && puzzle.solution.len() % 2 == 1);

        let mut line = Game::new(puzzle.start);
        for (ply, played) in puzzle.solution.iter().enumerate() {
            if ply % 2 == 0 {
                let lines = best_lines(
                    &line,
                    Strength::FULL,
                    2,
                    Budget::unlimited().at_most(400_000),
                );
                assert!(
                    lines[0].best == *played && lines[0].score >= 60,
                    "{puzzle:?}"
                );
                assert!(
                    lines.get(1).is_none_or(|second| second.score < 50),
                    "{puzzle:?}"
                );
            }
            line.play_move(played).unwrap();
        }
    }
}
