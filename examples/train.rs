//! The autopilot fills a small board.

use tablero::Budget;
use tablero::train::{Game, PictureError, plan};

fn main() -> Result<(), PictureError> {
    let mut game = Game::new(4, 6, 1)?;
    let mut steps = 0;
    while !game.is_won() {
        let route = plan(&game, Budget::unlimited()).route;
        steps += game.follow(&route).len();
        println!(
            "after {steps} steps:\n{}\n",
            game.picture().rows().join("\n")
        );
    }
    Ok(())
}
