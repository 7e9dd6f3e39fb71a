//! Computer players.

use serde::Deserialize;

use super::phrases::count_vowels;
use super::{
    Board, CellId, Destination, Event, Game, Kind, Minigame, Pending, Player, Prompt, Rules, Seat,
};
use crate::Rng;

/// How a bot chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "ops", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Policy {
    /// Weighs routes, colours and the star.
    #[default]
    Smart,
    /// Any destination, and any answer.
    Random,
}

/// Stars that a card brings on average: three of two, one of five and three thefts, less five gifts, in 52.
const STARS_PER_CARD: f32 = 9.0 / 52.0;

// The next five are estimates, not fitted values. `benches/party.rs` measures the policy that they make.

/// In stars. Coins matter up to the price of the next few stars, and beyond that only break ties.
const NEEDED_PRICE_WORTH: f32 = 0.12;
const SPARE_COIN_WORTH: f32 = 0.001;
/// The chance that no rival takes the star during one more round of walking to it.
const STAR_WAITS: f32 = 0.65;
/// How many stars' prices are worth saving for.
const STARS_SAVED_FOR: u32 = 2;
/// After a purchase the star could be anywhere, which is about this many steps away on the classic board.
const STEPS_TO_NEW_STAR: usize = 20;

/// By then `STAR_WAITS` has cut the chance to about a tenth.
const MAX_TURNS_TO_STAR: u32 = 5;
/// The mean of two dice.
const STEPS_PER_TURN: usize = 7;
/// A bot could claim any figure, so it presses keys at a person's pace: five to nine a second.
const RACE_PRESSES: (u32, u32) = (25, 45);
const ROCKET_MS: (u32, u32) = (5500, 10_000);
/// The guesses nearest on average to a number from 0 to 9.
const MIDDLE_GUESSES: (u32, u32) = (4, 5);
/// A bot could count the vowels exactly, so it errs as a person does. Each of these errors is equally likely.
const MISCOUNTS: [i32; 8] = [-2, -1, -1, 0, 0, 0, 1, 2];
/// Of 36 throws, how many cover at least this many steps.
const THROWS_REACHING: [u8; 13] = [36, 36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1];

impl Game {
    /// Plays for `seats` until another seat must act or the game is over.
    pub fn play_bots(&mut self, seats: &[Seat], policy: Policy) -> Vec<Event> {
        let mut events = Vec::new();
        loop {
            // A stream of its own: a bot's choices neither use up the game's draws nor reveal them.
            let mut rng = Rng::new(!self.rng.state());
            let outcome = match self.pending() {
                Pending::Roll { player } if seats.contains(&player) => self.roll(None),
                Pending::Move {
                    player, options, ..
                } if seats.contains(&player) => {
                    let choice = match policy {
                        Policy::Smart => self.view(player).best_of(&options),
                        Policy::Random => rng.below(options.len()),
                    };
                    Ok(self.take_turn(player, &options[choice]))
                }
                Pending::Minigame { player, prompt, .. } if seats.contains(&player) => {
                    self.answer(choose_answer(&prompt, policy, &mut rng))
                }
                _ => return events,
            };
            events.extend(
                outcome.expect("a bot takes only the pending action, with a value on offer"),
            );
        }
    }

    pub(super) fn view(&self, seat: Seat) -> View<'_> {
        let (board, rules, star) = (&self.board, self.rules, self.star);
        View {
            board,
            rules,
            star,
            me: &self.players[seat],
            turns_left: self.rounds - self.round,
        }
    }
}

/// What a player at the table can see. The smart policy is given nothing else.
pub(super) struct View<'a> {
    board: &'a Board,
    rules: Rules,
    star: CellId,
    me: &'a Player,
    turns_left: u32,
}

impl View<'_> {
    pub fn best_of(&self, options: &[Destination]) -> usize {
        if options.len() == 1 {
            return 0;
        }
        let distances = self.distances_to_star();
        let worths = options
            .iter()
            .map(|option| self.worth(option, distances[option.to]));
        worths
            .enumerate()
            .max_by(|(_, one), (_, other)| one.total_cmp(other))
            .map_or(0, |(index, _)| index)
    }

    /// In stars.
    fn worth(&self, option: &Destination, distance_to_star: Option<usize>) -> f32 {
        let price = self.rules.star_price;
        let buys = option.path.contains(&self.star) && self.me.coins >= price;
        let coins = self.me.coins - if buys { price } else { 0 };
        let kind = self.board.cells()[option.to].kind;
        let coins = match kind {
            Kind::Green => coins + self.rules.green_coins,
            Kind::Red => coins.saturating_sub(self.rules.red_coins),
            _ => coins,
        };
        let needed = coins.min(price * self.turns_left.min(STARS_SAVED_FOR));
        let purse = NEEDED_PRICE_WORTH * needed as f32 / price.max(1) as f32
            + SPARE_COIN_WORTH * coins as f32;
        let card = if kind == Kind::Yellow {
            STARS_PER_CARD
        } else {
            0.0
        };
        let distance = if buys {
            Some(STEPS_TO_NEW_STAR)
        } else {
            distance_to_star
        };
        let prospect = distance
            .filter(|_| coins >= price)
            .map_or(0.0, |distance| self.chance_of_star(distance));
        f32::from(u8::from(buys)) + purse + card + prospect
    }

    /// The chance of being first to a star that is `distance` steps away.
    fn chance_of_star(&self, distance: usize) -> f32 {
        let (mut chance, mut reached, mut still_there) = (0.0, 0.0, 1.0);
        for turn in 0..self.turns_left.min(MAX_TURNS_TO_STAR) as usize {
            let throws = THROWS_REACHING
                .get(distance.saturating_sub(STEPS_PER_TURN * turn))
                .copied()
                .unwrap_or(0);
            still_there *= STAR_WAITS;
            chance += still_there * (f32::from(throws) / 36.0 - reached);
            reached = f32::from(throws) / 36.0;
        }
        chance
    }

    fn distances_to_star(&self) -> Vec<Option<usize>> {
        let cells = self.board.cells();
        let mut links: Vec<(CellId, CellId)> = (0..)
            .zip(cells)
            .flat_map(|(from, cell)| cell.next().iter().map(move |&to| (to, from)))
            .collect();
        links.sort_unstable();
        let mut distances = vec![None; cells.len()];
        let mut queue = std::collections::VecDeque::from([(self.star, 0)]);
        while let Some((cell, distance)) = queue.pop_front() {
            let arriving = links[links.partition_point(|&(to, _)| to < cell)..].iter();
            for &(_, from) in arriving.take_while(|&&(to, _)| to == cell) {
                if distances[from].is_none() {
                    distances[from] = Some(distance + 1);
                    queue.push_back((from, distance + 1));
                }
            }
        }
        distances
    }
}

pub(super) fn choose_answer(prompt: &Prompt, policy: Policy, rng: &mut Rng) -> u32 {
    match (prompt.game, prompt.phrase_text(), policy) {
        (Minigame::Race, ..) => rng.between(RACE_PRESSES.0, RACE_PRESSES.1),
        (Minigame::Rockets, ..) => rng.between(ROCKET_MS.0, ROCKET_MS.1),
        (Minigame::Number, _, Policy::Smart) => rng.between(MIDDLE_GUESSES.0, MIDDLE_GUESSES.1),
        (_, Some(phrase), Policy::Smart) => {
            let error = MISCOUNTS[rng.below(MISCOUNTS.len())];
            let count = count_vowels(phrase).saturating_add_signed(error);
            count.min(prompt.max)
        }
        _ => {
            let free: Vec<u32> = (prompt.min..=prompt.max)
                .filter(|&value| prompt.allows(value))
                .collect();
            free[rng.below(free.len())]
        }
    }
}
