//! The rules again, cell by cell and with no bitboards, and the published counts.

use std::collections::{BTreeMap, BTreeSet};

use super::Variant::*;
use super::*;
use crate::Point;
use crate::testing::for_all;

type Board = BTreeMap<Point, Piece>;

#[derive(Clone)]
struct Route {
    path: Vec<Point>,
    taken: Vec<Point>,
    is_king: bool,
}

/// It reads nothing from the variants' definitions but their squares.
struct Plain {
    variant: Variant,
    turn: Side,
    board: Board,
}

impl Plain {
    fn new(position: &Position) -> Self {
        let pieces = position.variant().squares();
        let board = pieces.filter_map(|square| Some((square.point(), position.piece_at(square)?)));
        Self {
            variant: position.variant(),
            turn: position.turn(),
            board: board.collect(),
        }
    }

    fn is(&self, variants: &[Variant]) -> bool {
        variants.contains(&self.variant)
    }

    fn lines(&self, is_jump: bool, is_king: bool) -> Vec<(i32, i32)> {
        let mut lines = match self.variant {
            Turkish => vec![(-1, 0), (1, 0), (0, -1), (0, 1)],
            _ => vec![(-1, -1), (-1, 1), (1, -1), (1, 1)],
        };
        if is_jump && self.is(&[Frisian, Frysk]) {
            lines.extend([(-2, 0), (2, 0), (0, -2), (0, 2)]);
        }
        let forwards_only = self.is(&[
            English, Casual, Spanish, Portuguese, Italian, Czech, Thai, Turkish,
        ]);
        if !is_king && (!is_jump || forwards_only) {
            let back = if self.turn == Side::White { 1 } else { -1 };
            lines.retain(|line| line.0 != back);
        }
        lines
    }

    fn flies(&self, is_king: bool) -> bool {
        is_king && !self.is(&[English, Casual, Italian])
    }

    fn ray(&self, from: Point, (down, right): (i32, i32)) -> Vec<Point> {
        let points = (1..).map(|n| Point::new(from.row + n * down, from.col + n * right));
        points
            .take_while(|&point| Square::at(self.variant, point).is_some())
            .collect()
    }

    fn is_far_row(&self, point: Point) -> bool {
        point.row
            == if self.turn == Side::White {
                0
            } else {
                self.variant.size() as i32 - 1
            }
    }

    /// Every finished capture that goes on from `route` with at least one more jump.
    fn continuations(&self, route: &Route, last: (i32, i32)) -> Vec<Route> {
        let is_vacant = |point: &Point| {
            let is_gone = self.is(&[Thai, Turkish]) && route.taken.contains(point);
            !self.board.contains_key(point) || *point == route.path[0] || is_gone
        };
        let mut finished = Vec::new();
        for line in self.lines(true, route.is_king) {
            let ray = self.ray(*route.path.last().unwrap(), line);
            let gap = if self.flies(route.is_king) {
                ray.iter().take_while(|p| is_vacant(p)).count()
            } else {
                0
            };
            let Some(&prey) = ray.get(gap).filter(|point| !is_vacant(point)) else {
                continue;
            };
            if self.board[&prey].side == self.turn
                || route.taken.contains(&prey)
                || (self.variant == Italian && !route.is_king && self.board[&prey].king)
                || (self.variant == Turkish && line == (-last.0, -last.1))
            {
                continue;
            }
            let reach = if self.flies(route.is_king) && self.variant != Thai {
                usize::MAX
            } else {
                1
            };
            let landings = ray[gap + 1..]
                .iter()
                .take_while(|point| is_vacant(point))
                .take(reach);
            let longer: Vec<Route> = landings
                .map(|&landing| Route {
                    path: [&route.path[..], &[landing]].concat(),
                    taken: [&route.taken[..], &[prey]].concat(),
                    is_king: route.is_king || (self.variant == Russian && self.is_far_row(landing)),
                })
                .collect();
            let further: Vec<Route> = longer
                .iter()
                .flat_map(|route| self.continuations(route, line))
                .collect();
            finished.extend(if further.is_empty() { longer } else { further });
        }
        finished
    }

    fn precedence(&self, route: &Route) -> Vec<usize> {
        let order: Vec<usize> = route
            .taken
            .iter()
            .map(|point| self.board[point].king.into())
            .collect();
        let (pieces, kings) = (order.len(), order.iter().sum());
        let by_king = self.board[&route.path[0]].king.into();
        match self.variant {
            English | Casual | Russian | Pool | Thai => vec![],
            Spanish | Portuguese => vec![pieces, kings],
            Italian => [vec![pieces, by_king, kings], order].concat(),
            Czech => vec![by_king],
            Frisian | Frysk => vec![100 * pieces + 99 * kings, by_king],
            _ => vec![pieces],
        }
    }

    fn routes(&self) -> Vec<Route> {
        if self.variant == Breakthrough && self.board.values().any(|piece| piece.king) {
            return Vec::new();
        }
        let (mut captures, mut steps) = (Vec::new(), Vec::new());
        for (&from, piece) in self
            .board
            .iter()
            .filter(|(_, piece)| piece.side == self.turn)
        {
            let start = Route {
                path: vec![from],
                taken: vec![],
                is_king: piece.king,
            };
            captures.extend(self.continuations(&start, (0, 0)));
            for line in self.lines(false, piece.king) {
                let free = self
                    .ray(from, line)
                    .into_iter()
                    .take_while(|to| !self.board.contains_key(to));
                let reach = if self.flies(piece.king) {
                    usize::MAX
                } else {
                    1
                };
                steps.extend(free.take(reach).map(|to| Route {
                    path: vec![from, to],
                    ..start.clone()
                }));
            }
        }
        let best = captures.iter().map(|route| self.precedence(route)).max();
        captures.retain(|route| Some(self.precedence(route)) == best);
        if captures.is_empty() || self.variant == Casual {
            captures.extend(steps);
        }
        captures
    }

    fn after(&self, route: &Route) -> Board {
        let (mut board, to) = (self.board.clone(), *route.path.last().unwrap());
        board.retain(|point, _| *point != route.path[0] && !route.taken.contains(point));
        board.insert(
            to,
            Piece {
                side: self.turn,
                king: route.is_king || self.is_far_row(to),
            },
        );
        board
    }
}

#[test]
fn every_route_of_a_plain_generator_is_read_as_a_legal_move_and_there_are_no_others() {
    let mut longest = 0;
    for_all(12_000, any_position(22), |position| {
        let (plain, legal) = (Plain::new(&position), position.legal_moves());
        let points = |squares: &mut dyn Iterator<Item = Square>| {
            squares.map(Square::point).collect::<Vec<_>>()
        };
        let routes = plain.routes();
        let mut distinct = BTreeSet::new();
        for route in &routes {
            let squares = route
                .path
                .iter()
                .map(|&point| Square::at(plain.variant, point).unwrap());
            let text = squares
                .map(|square| square.name().to_string())
                .collect::<Vec<_>>()
                .join("x");
            let read = position.read_move(&text).unwrap();
            assert_eq!(
                Plain::new(&position.after(&read)).board,
                plain.after(route),
                "{text}"
            );
            let taken = BTreeSet::from_iter(route.taken.clone());
            distinct.insert((route.path[0], *route.path.last().unwrap(), taken));
            longest = longest.max(route.taken.len());
        }
        let expected = if plain.is(&[English, Casual]) {
            routes.len()
        } else {
            distinct.len()
        };
        assert_eq!(
            (legal.len(), position.perft(1)),
            (expected, expected as u64)
        );
        assert_eq!(position.has_move(), expected > 0);
        for legal in &legal {
            let (path, taken) = (points(&mut legal.path()), points(&mut legal.captures()));
            assert!(
                routes
                    .iter()
                    .any(|route| route.path == path && route.taken == taken),
                "{legal}"
            );
        }
        let replies: u64 = legal
            .iter()
            .map(|legal| position.after(legal).perft(1))
            .sum();
        assert_eq!(position.perft(2), replies);
    });
    assert!(longest >= 8, "{longest}");
}

/// From the tests of Rein Halbersma's dctl, which cite their sources, and for Turkish those of kish.
#[test]
fn perft_matches_the_published_counts() {
    for (variant, depth, count) in [
        (English, 9, 3_963_680),
        (International, 8, 6_483_961),
        (Brazilian, 9, 4_431_766),
        (Russian, 9, 4_570_586),
        (Pool, 9, 4_570_534),
        (Spanish, 9, 3_860_866),
        (Portuguese, 9, 3_860_866),
        (Italian, 9, 3_860_875),
        (Czech, 9, 3_963_671),
        (Frisian, 8, 2_825_779),
        (Turkish, 6, 931_312),
    ] {
        assert_eq!(variant.opening().perft(depth), count, "{variant}");
    }
    assert_eq!(position(Thai, "B:W1-12:B21-32").perft(9), 3_963_648);
    assert_eq!(
        position(International, "W:WK31-50:BK1-20").perft(8),
        1_333_217
    );
}
