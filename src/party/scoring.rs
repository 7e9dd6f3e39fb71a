//! Collects the answers to a minigame or a duel, and pays out.

use super::contest::{Contest, Occasion, Stake};
use super::game::Stage;
use super::phrases::Phrase;
use super::{Event, Game, Minigame, Seat};

impl Game {
    pub(super) fn begin_contest(&mut self, contest: Contest, events: &mut Vec<Event>) {
        let participants = contest.participants(self.players.len());
        events.push(Event::MinigameStarted {
            game: contest.game(),
            participants,
        });
        self.stage = Stage::Contest(contest);
    }

    /// Records an answer that the prompt allows.
    pub(super) fn take_answer(&mut self, mut contest: Contest, value: u32) -> Vec<Event> {
        let participants = contest.participants(self.players.len());
        let taken = contest.game().is_picking().then_some(value);
        let mut events = vec![Event::Answered {
            player: participants[contest.answers.len()],
            taken,
        }];
        contest.answers.push(value);
        // Bots draw their choices from where the random source stands, so it moves on with every answer.
        self.rng.next_u64();
        if contest.answers.len() < participants.len() {
            self.stage = Stage::Contest(contest);
        } else {
            self.score(contest, participants, &mut events);
        }
        events
    }

    fn score(&mut self, contest: Contest, participants: Vec<Seat>, events: &mut Vec<Event>) {
        let (game, phrase) = (contest.game(), contest.phrase(&self.phrases));
        if let (Minigame::Vowels, Phrase::Own(phrase)) = (game, phrase) {
            let phrase = phrase.to_owned();
            events.push(Event::PhraseRevealed { phrase });
        }
        let Contest { occasion, answers } = contest;
        let secret = game.draw_secret(phrase, &mut self.rng);
        let points = game.points(&answers, secret.as_ref());
        // For a duel: the loser and the winner.
        let verdict = match points[0].cmp(&points[1]) {
            std::cmp::Ordering::Less => Some((participants[0], participants[1])),
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater => Some((participants[1], participants[0])),
        };

        let before: Vec<u32> = participants
            .iter()
            .map(|&seat| self.players[seat].coins)
            .collect();
        match (occasion, verdict) {
            (Occasion::EndOfRound { .. }, _) => {
                for (player, &points) in self.players.iter_mut().zip(&points) {
                    player.coins += self.rules.prizes[4 - points as usize];
                }
            }
            (
                Occasion::Duel {
                    stake: Stake::Coins,
                    ..
                },
                Some((loser, winner)),
            ) => {
                self.pay(loser, winner, self.rules.duel_coins);
            }
            (Occasion::Duel { .. }, _) => {}
        }
        let gain = |(&seat, before): (&Seat, u32)| self.players[seat].coins as i32 - before as i32;
        let coins = participants.iter().zip(before).map(gain).collect();
        events.push(Event::MinigameScored {
            game,
            participants,
            answers,
            secret,
            points,
            coins,
        });

        match (occasion, verdict) {
            (Occasion::EndOfRound { .. }, _) => events.push(self.end_round()),
            (Occasion::Duel { .. }, None) => self.begin_contest(
                Contest {
                    occasion,
                    answers: Vec::new(),
                },
                events,
            ),
            (Occasion::Duel { mover, stake, .. }, Some((loser, _))) => {
                if let Stake::Cell { back } = stake {
                    let from = std::mem::replace(&mut self.players[loser].cell, back);
                    events.push(Event::PushedBack {
                        player: loser,
                        from,
                        to: back,
                    });
                }
                self.end_turn(mover, events);
            }
        }
    }

    fn end_round(&mut self) -> Event {
        if self.round < self.rounds {
            (self.round, self.stage) = (self.round + 1, Stage::Roll(0));
            return Event::RoundStarted { round: self.round };
        }
        self.stage = Stage::Over;
        let (ranking, winners) = self.ranking();
        Event::GameOver { ranking, winners }
    }
}
