//! Pairs of instructions that a shortest program never needs side by side.
//!
//! Any such pair can be dropped, shortened or put in a standard order without adding a slot or a step, and
//! doing so over and over comes to an end. So among the shortest programs there is always one with none.

use super::colors::{Colors, EVERY_COLOR};
use super::node::Node;
use crate::robozzle::Action::{Left, Paint, Right};

/// Whether `first` then `second` is redundant however their open conditions are settled.
#[inline]
pub(super) fn is_redundant(first: &Node, second: &Node) -> bool {
    let always = |holds: fn(Colors, Colors) -> bool| {
        conditions(first).into_iter().all(|one| {
            conditions(second)
                .into_iter()
                .all(|other| holds(one, other))
        })
    };
    match (first.action, second.action) {
        // Turns leave the colour alone, so they commute: lefts come first, each kind in order of condition.
        (Right, Left) => true,
        (Left, Right) => always(|one, other| one == other),
        (Left, Left) => always(|one, other| one > other),
        // Two rights on one condition are two lefts.
        (Right, Right) => always(|one, other| one >= other),
        // A turn that ignores colour can go before the paint, and a paint that does undoes the one before.
        (Paint(_), Left | Right | Paint(_)) => always(|_, other| other == EVERY_COLOR),
        _ => false,
    }
}

fn conditions(node: &Node) -> [Colors; 2] {
    [
        node.acts_on,
        if node.is_open {
            EVERY_COLOR
        } else {
            node.acts_on
        },
    ]
}
