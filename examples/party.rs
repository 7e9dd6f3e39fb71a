//! Takes one turn by hand, saves the game, and lets bots finish it.

use tablero::party::{Game, Pending, Policy, Setup};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Setup::new(["Ana", "Bo"], 1))?;
    game.roll(None)?;
    if let Pending::Move { options, .. } = game.pending() {
        for event in game.move_to(options[0].to)? {
            println!("{event:?}");
        }
    }

    let mut resumed = Game::load(&game.save())?;
    resumed.play_bots(&[0, 1], Policy::Smart);
    for player in resumed.players() {
        println!(
            "{}: {} stars, {} coins",
            player.name, player.stars, player.coins
        );
    }
    Ok(())
}
