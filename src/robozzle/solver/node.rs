//! One instruction of a draft, and the gap after it.

use super::colors::Colors;
use crate::robozzle::Action;
use crate::robozzle::machine::Place;

/// An index into the draft. The first five are the heads of the functions, and hold no instruction.
/// As a place, it is the gap after its node.
pub(super) type NodeId = Place;

/// No node follows. F1's head can stand for that, as it follows nothing.
pub(super) const END: NodeId = 0;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub action: Action,
    /// The colours that it acts on: one, or all.
    pub acts_on: Colors,
    /// It has met one colour only, so whether it has a condition has made no difference yet.
    pub is_open: bool,
    /// The colours on which the gap after it has been passed.
    pub passed: Colors,
    pub next: NodeId,
    pub previous: NodeId,
    pub function: u8,
    /// The player wrote it, so it stays even where it is redundant.
    pub is_given: bool,
}
