//! Works out the order of the wagons from a picture: a path from the engine through every one of them.

use super::Picture;
use super::picture::Tile;
use crate::Heading;

/// Tries allowed. The longest train that never touches itself needs eight for each wagon.
const WORK: usize = 120_000;

/// Why a picture does not settle the order of its wagons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum UnknownOrder {
    #[error("the wagons can be joined to the engine in more than one order")]
    Several,
    #[error("the wagons cannot be joined to the engine in one line")]
    Impossible,
    #[error("the order of the wagons is too hard to tell from the picture")]
    TooHard,
}

struct Link {
    cell: usize,
    /// How many headings have been tried from here.
    tried: usize,
    /// A wagon that the path has left with one way in, and that must therefore be the last.
    last: Option<usize>,
}

pub(super) fn infer(picture: &Picture) -> Result<Vec<usize>, UnknownOrder> {
    let terrain = &picture.terrain;
    let mut loose: Vec<bool> = picture
        .tiles
        .iter()
        .map(|&tile| tile == Tile::Train)
        .collect();
    let length = loose.iter().filter(|&&is_train| is_train).count();
    loose[picture.engine] = false;
    let mut path = vec![Link {
        cell: picture.engine,
        tried: 0,
        last: None,
    }];
    let mut found = None;

    for _ in 0..WORK {
        if path.len() == length {
            if found
                .replace(path.iter().map(|link| link.cell).collect())
                .is_some()
            {
                return Err(UnknownOrder::Several);
            }
            path[length - 1].tried = Heading::ALL.len();
        }
        let Some(link) = path.last_mut() else {
            return found.ok_or(UnknownOrder::Impossible);
        };
        let Some(&heading) = Heading::ALL.get(link.tried) else {
            loose[link.cell] = link.cell != picture.engine;
            path.pop();
            continue;
        };
        link.tried += 1;
        let Some(next) = terrain
            .neighbour(link.cell, heading)
            .filter(|&next| loose[next])
        else {
            continue;
        };

        let ways_in = |cell: usize| {
            terrain
                .neighbours(cell)
                .filter(|&other| loose[other])
                .count()
        };
        let mut last = link.last;
        let mut passed_by = terrain
            .neighbours(link.cell)
            .filter(|&cell| loose[cell] && cell != next);
        let can_finish = passed_by.all(|cell| match ways_in(cell) {
            0 => false,
            1 => *last.get_or_insert(cell) == cell,
            _ => true,
        });
        if can_finish && (last != Some(next) || path.len() + 1 == length) {
            loose[next] = false;
            path.push(Link {
                cell: next,
                tried: 0,
                last,
            });
        }
    }
    Err(UnknownOrder::TooHard)
}
