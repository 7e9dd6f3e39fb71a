//! Two levels of the engine play a game, which is then printed as PDN.

use tablero::Budget;
use tablero::checkers::pdn::{self, Outcome};
use tablero::checkers::{Game, Position, Side, Status, Strength, best_move};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Position::OPENING);
    game.play("11-15")?;
    while game.status() == Status::Playing {
        let level = if game.position().turn() == Side::Black {
            7
        } else {
            2
        };
        let strength = Strength::level(level).ok_or("levels run from 1 to 10")?;
        let analysis =
            best_move(&game, strength, 1, Budget::unlimited()).ok_or("there is no move")?;
        game.play_move(analysis.best)?;
    }

    let outcome = match game.status() {
        Status::Won(Side::Black) => Outcome::BlackWon,
        Status::Won(Side::White) => Outcome::WhiteWon,
        _ => Outcome::Drawn,
    };
    let mut file = String::new();
    pdn::write(
        &mut file,
        &[("Black", "Level 7"), ("White", "Level 2")],
        &game,
        outcome,
    )?;
    print!("{file}");
    Ok(())
}
