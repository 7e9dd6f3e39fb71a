//! A turn after its dice: the walk, the star, the cell, and company.

use super::contest::{Contest, Stake};
use super::game::Stage;
use super::{Card, Destination, Event, Game, Kind, Seat};

const MAX_THEFT: u32 = 10;
const MAX_GIFT: u32 = 5;

impl Game {
    pub(super) fn take_turn(&mut self, player: Seat, destination: &Destination) -> Vec<Event> {
        let Destination { to, ref path } = *destination;
        let from = std::mem::replace(&mut self.players[player].cell, to);
        let mut events = vec![Event::Moved {
            player,
            from,
            to,
            path: path.clone(),
        }];
        if path.contains(&self.star) {
            events.extend(self.buy_star(player));
        }
        let card_duel = self.land(player, &mut events);
        match card_duel.or_else(|| self.company(player, destination)) {
            Some(duel) => self.begin_contest(duel, &mut events),
            None => self.end_turn(player, &mut events),
        }
        events
    }

    pub(super) fn end_turn(&mut self, player: Seat, events: &mut Vec<Event>) {
        if player + 1 < self.players.len() {
            self.stage = Stage::Roll(player + 1);
        } else {
            let minigame = Contest::draw(&self.phrases, &mut self.rng);
            self.begin_contest(minigame, events);
        }
    }

    fn buy_star(&mut self, player: Seat) -> Option<Event> {
        let (buyer, price, cell) = (&mut self.players[player], self.rules.star_price, self.star);
        buyer.coins = buyer.coins.checked_sub(price)?;
        buyer.stars += 1;
        self.star = self.board.place_star(cell, &mut self.rng);
        Some(Event::StarBought {
            player,
            price,
            cell,
            star: self.star,
        })
    }

    /// Applies the cell's colour, and returns the duel that it starts, if any.
    fn land(&mut self, player: Seat, events: &mut Vec<Event>) -> Option<Contest> {
        let lander = &mut self.players[player];
        match self.board.cells()[lander.cell].kind {
            Kind::Green => {
                lander.coins += self.rules.green_coins;
                events.push(Event::CoinsWon {
                    player,
                    coins: self.rules.green_coins,
                });
            }
            Kind::Red => {
                let coins = lander.coins.min(self.rules.red_coins);
                lander.coins -= coins;
                events.push(Event::CoinsLost { player, coins });
            }
            Kind::Yellow => return self.draw_card(player, events),
            Kind::White | Kind::Intersection => {}
        }
        None
    }

    fn company(&self, player: Seat, destination: &Destination) -> Option<Contest> {
        let is_there = |seat: Seat| self.players[seat].cell == destination.to;
        let rival = self
            .rivals(player)
            .find(|&rival| is_there(player) && is_there(rival))?;
        let back = *destination.path.iter().nth_back(1)?;
        Some(Contest::duel(player, rival, Stake::Cell { back }))
    }

    fn draw_card(&mut self, player: Seat, events: &mut Vec<Event>) -> Option<Contest> {
        let card = self.deck.draw(&mut self.rng);
        events.push(Event::CardDrawn { player, card });
        let rival = self.other_than(player, self.players.len());
        match card {
            Card::Duel => return Some(Contest::duel(player, rival, Stake::Coins)),
            Card::StealCoins => {
                let wanted = self.rng.between(1, MAX_THEFT);
                let coins = self.pay(rival, player, wanted);
                events.push(Event::CoinsPassed {
                    giver: rival,
                    receiver: player,
                    coins,
                });
            }
            Card::GiftCoins => {
                let affordable = self.players[player].coins / (self.players.len() as u32 - 1);
                let share = self.rng.between(1, MAX_GIFT).min(affordable);
                for receiver in self.rivals(player) {
                    events.push(Event::CoinsPassed {
                        giver: player,
                        receiver,
                        coins: self.pay(player, receiver, share),
                    });
                }
            }
            Card::LoseStar => events.push(self.pass_star(player, rival)),
            Card::StealStar => events.push(self.pass_star(rival, player)),
            Card::WinTwoStars | Card::WinFiveStars => {
                let stars = if card == Card::WinTwoStars { 2 } else { 5 };
                self.players[player].stars += stars;
                events.push(Event::StarsWon { player, stars });
            }
            Card::Teleport => {
                let from = self.players[player].cell;
                let to = self.other_than(from, self.board.cells().len());
                self.players[player].cell = to;
                events.push(Event::Teleported { player, from, to });
            }
            Card::Swap => {
                let (player_to, rival_to) = (self.players[rival].cell, self.players[player].cell);
                (self.players[player].cell, self.players[rival].cell) = (player_to, rival_to);
                events.push(Event::Swapped {
                    player,
                    rival,
                    player_to,
                    rival_to,
                });
            }
        }
        None
    }

    /// Hands over `coins`, or as many as the giver has, and returns how many that was.
    pub(super) fn pay(&mut self, giver: Seat, receiver: Seat, coins: u32) -> u32 {
        let coins = coins.min(self.players[giver].coins);
        self.players[giver].coins -= coins;
        self.players[receiver].coins += coins;
        coins
    }

    fn pass_star(&mut self, giver: Seat, receiver: Seat) -> Event {
        let stars = self.players[giver].stars.min(1);
        self.players[giver].stars -= stars;
        self.players[receiver].stars += stars;
        Event::StarsPassed {
            giver,
            receiver,
            stars,
        }
    }

    fn rivals(&self, player: Seat) -> impl Iterator<Item = Seat> + use<> {
        (0..self.players.len()).filter(move |&seat| seat != player)
    }

    /// A random number under `count` that is not `own`.
    fn other_than(&mut self, own: usize, count: usize) -> usize {
        (own + 1 + self.rng.below(count - 1)) % count
    }
}
