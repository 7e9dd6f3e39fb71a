//! Finds moves and turns that collect every star, with no thought for the slots that they would need.

use std::collections::VecDeque;

use crate::robozzle::{Action, Level, Limit};
use crate::{Budget, Heading, Rng};

/// A longer route would never be compressed into five functions.
const MAX_STEPS: usize = 400;
/// The work of reaching one pose, in slots run.
const POSE_WORK: u64 = 4;

#[derive(Clone, Copy)]
struct Pose {
    cell: usize,
    heading: Heading,
}

impl Pose {
    fn index(self) -> usize {
        self.cell * Heading::ALL.len() + self.heading as usize
    }

    fn after(self, action: Action, level: &Level) -> Option<Self> {
        let Self { cell, heading } = self;
        let (cell, heading) = match action {
            Action::Left => (cell, heading.turned_left()),
            Action::Right => (cell, heading.turned_right()),
            _ => (level.size.neighbour(cell, heading)?, heading),
        };
        level.tiles[cell].map(|_| Self { cell, heading })
    }
}

/// Goes to the nearest star each time. `rng` decides between ways that are equally short.
pub(super) fn route(level: &Level, rng: &mut Rng, budget: &mut Budget<'_>) -> Option<Vec<Action>> {
    let (Limit::Slots(limit) | Limit::Steps(limit)) = level.limit;
    let mut stars: Vec<bool> = level
        .tiles
        .iter()
        .map(|tile| tile.is_some_and(|tile| tile.star))
        .collect();
    let mut actions = [Action::Forward, Action::Left, Action::Right];
    rng.shuffle(&mut actions);
    let mut pose = Pose {
        cell: level.size.index(level.start.point)?,
        heading: level.start.heading,
    };
    let mut route = Vec::new();
    for _ in 0..level.stars() {
        let (leg, end) = to_nearest_star(level, &stars, pose, actions, budget)?;
        route.extend(leg);
        (pose, stars[end.cell]) = (end, false);
        if route.len() > MAX_STEPS.min(limit as usize) {
            return None;
        }
    }
    Some(route)
}

fn to_nearest_star(
    level: &Level,
    stars: &[bool],
    start: Pose,
    actions: [Action; 3],
    budget: &mut Budget<'_>,
) -> Option<(Vec<Action>, Pose)> {
    // How each pose was first reached.
    let mut came_by = vec![None; stars.len() * Heading::ALL.len()];
    let mut queue = VecDeque::from([start]);
    budget.spend(stars.len() as u64);
    while let Some(pose) = queue.pop_front().filter(|_| budget.spend(POSE_WORK)) {
        for action in actions {
            let Some(next) = pose.after(action, level) else {
                continue;
            };
            if action == Action::Forward && stars[next.cell] {
                let (mut leg, mut at) = (vec![action], pose);
                while at.index() != start.index() {
                    let (before, action) = came_by[at.index()]?;
                    leg.push(action);
                    at = before;
                }
                leg.reverse();
                return Some((leg, next));
            }
            if came_by[next.index()].is_none() {
                came_by[next.index()] = Some((pose, action));
                queue.push_back(next);
            }
        }
    }
    None
}
